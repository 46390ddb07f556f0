set(CMAKE_AUTOMOC ON)

# Qt's headers take longer to read than most files take to compile. The layers share one precompiled copy, and so must
# all be compiled with the same flags.
function(kernelscope_ui_layer name folder)
    kernelscope_layer(${name} ${folder} ${ARGN})
    if(name STREQUAL ks_ui_models)
        target_precompile_headers(${name} PRIVATE
            <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QPainter> <QPainterPath> <QTimer> <QToolButton>
            <algorithm> <chrono> <deque> <functional> <map> <memory> <optional> <span> <variant>)
    else()
        target_precompile_headers(${name} REUSE_FROM ks_ui_models)
    endif()
endfunction()

kernelscope_ui_layer(ks_ui_models models PUBLIC ks_engine ks_lesson Qt6::Widgets)
kernelscope_ui_layer(ks_ui_charts charts PUBLIC ks_ui_models PRIVATE Qt6::Charts Qt6::Svg)
kernelscope_ui_layer(ks_ui_panels panels PUBLIC ks_ui_charts)
kernelscope_ui_layer(ks_ui_lesson lesson PUBLIC ks_ui_panels)
kernelscope_ui_layer(ks_ui_compare compare PUBLIC ks_ui_panels)
kernelscope_ui_layer(ks_ui_window window PUBLIC ks_ui_lesson ks_ui_compare)
qt_add_resources(ks_ui_window icon PREFIX / BASE ../resources FILES ../resources/kernelscope.svg)
