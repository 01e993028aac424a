"""The app in the browser. Like the command, it calls the public names and holds no rule."""
