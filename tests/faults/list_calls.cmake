# Writes counted_calls.inc, with a line for each OpenCL function that PROGRAM imports.
execute_process(COMMAND "${NM}" --dynamic --undefined-only "${PROGRAM}" OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " cl[A-Z][A-Za-z]+" calls "${symbols}")
list(TRANSFORM calls REPLACE " (.+)" "COUNT(\\1)\n")
file(WRITE counted_calls.inc ${calls})
