"""Pictures that fill the window, and the logo."""

WINDOW_SIZE = (314, 230)
