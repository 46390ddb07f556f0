kernelscope_layer(ks_model model PUBLIC fmt::fmt)
target_compile_definitions(ks_model PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}")
