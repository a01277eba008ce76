"""The colours of the timeline, on the page and in the window."""

SERIES = (
    "#4c9be8",
    "#f2a541",
    "#4fc48d",
    "#e8616b",
    "#a98bf0",
    "#4fd0dc",
    "#e6d659",
    "#ee8ccb",
    "#b08560",
)
OTHER = "#7d8596"
