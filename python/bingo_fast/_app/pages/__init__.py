"""The app's pages. Only these, and the server, import NiceGUI."""
