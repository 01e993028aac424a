"""The formats that we write. They are read strictly."""
