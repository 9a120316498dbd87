"""One module or package for each page in `clinicplay_widgets.shell.routes`."""
