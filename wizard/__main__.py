"""python -m wizard"""

from wizard.cli import program

if __name__ == "__main__":
    program()
