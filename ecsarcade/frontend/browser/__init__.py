"""The host for a web page: it gives the shell a canvas, input, sound and storage."""
