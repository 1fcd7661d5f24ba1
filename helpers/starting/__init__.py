"""What happens before lesson 00 opens: the student's copy of the course, and JupyterLab."""
