"""Cleaning a photo or a dirty scan. `clean_ink`, in ../ink.py, takes these steps in turn."""
