from itertools import product


def turn(board, row, column, times):
    for r, c in ((row, column), (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < len(board) and 0 <= c < len(board):
            board[r][c] = (board[r][c] + times) % 4


def solution(clockHands):
    moves = 0
    for row, column in product(range(len(clockHands)), repeat=2):
        times = -clockHands[row][column] % 4
        turn(clockHands, row, column, times)
        moves += times
    return moves
