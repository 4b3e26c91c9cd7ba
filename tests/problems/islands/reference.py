def solution(maps):
    land = {(r, c) for r, row in enumerate(maps) for c, cell in enumerate(row) if cell == "#"}
    count = 0
    while land:
        count, island = count + 1, [land.pop()]
        for r, c in island:
            near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & land
            land -= near
            island += near
    return count
