"""Works out what a frame shows, as plain data. A back end in `frontend` makes the pixels."""
