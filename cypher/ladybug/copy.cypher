// Not parallel, because a quoted value may hold a line break.
COPY `{{table}}` FROM {{file}} (HEADER = false, PARALLEL = false, AUTO_DETECT = false, ESCAPE = '"')
