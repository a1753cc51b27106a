"""What run.py starts. None of it is installed with the package."""
