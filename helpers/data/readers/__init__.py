"""Reading a data set from the disk. sources.py picks the reader that fits."""
