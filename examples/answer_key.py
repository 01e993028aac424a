"""Write a game file for each student, and the answer key. One seed always gives the same files.

Usage: python answer_key.py [STUDENTS [SEED]]
"""

import sys
from pathlib import Path

import bingo_fast as bf

students = int(sys.argv[1]) if sys.argv[1:] else 30
seed = int(sys.argv[2]) if sys.argv[2:] else 1
folder = Path(f"games-{seed}")
folder.mkdir(exist_ok=True)

game = bf.Bingo(seed)
print("file,winning ball,call")
for number in range(1, students + 1):
    path = folder / f"game{number:02}.txt"
    game.write(path)
    game.read(path)
    ball = game.play_game()
    print(f"{path.name},{ball},{game.stream.index(ball) + 1}")
