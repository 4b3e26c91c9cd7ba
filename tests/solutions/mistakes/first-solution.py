from itertools import product


def turn(board, row, column, times):
    for r, c in ((row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(board) and 0 <= c < len(board):
            board[r][c] = (board[r][c] + times) % 4


def solution(clockHands):
    n, best = len(clockHands), float("inf")
    for first in product(range(4), repeat=n):
        board, moves = [row[:] for row in clockHands], 0
        for row, column in product(range(n), repeat=2):
            times = -board[row - 1][column] % 4 if row else first[column]
            turn(board, row, column, times)
            moves += times
        if not any(board[-1]):
            return moves
    return best
