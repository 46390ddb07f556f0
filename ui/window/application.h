#pragma once

#include <QApplication>

#include <array>
#include <string>

namespace ks::ui {

/// The QApplication, with the program's names and style and the fonts that a bundle carries.
class Application {
public:
    enum class Screen { Desktop, None };

    /// Throws ProblemError if a desktop is wanted and there is none.
    explicit Application(Screen screen);

private:
    // Qt keeps pointers to its arguments.
    std::array<std::string, 3> m_words{"kernelscope", "-platform", "offscreen"};
    std::array<char*, 4> m_arguments{m_words[0].data(), m_words[1].data(), m_words[2].data(), nullptr};
    int m_argumentCount;
    QApplication m_application;
};

} // namespace ks::ui
