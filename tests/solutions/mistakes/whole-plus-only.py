from itertools import product


def turn(board, row, column, times):
    for r, c in ((row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(board) and 0 <= c < len(board):
            board[r][c] = (board[r][c] + times) % 4


def solution(clockHands):
    moves, cells = 0, list(product(range(len(clockHands)), repeat=2))
    for row, column in cells:
        plus = [(r, c) for r, c in cells if abs(r - row) + abs(c - column) <= 1]
        while all(clockHands[r][c] for r, c in plus):
            turn(clockHands, row, column, 1)
            moves += 1
    return moves
