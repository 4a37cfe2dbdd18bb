"""Kalah, as the reader of docs/engines.md might write it."""


def play(cells, pit):
    cells, at = list(cells), pit - 1
    hand, cells[at] = cells[at], 0
    for _ in range(hand):
        at = (at + 1) % 13
        cells[at] += 1
    if at < 6 and cells[at] == 1 and cells[12 - at] > 0:
        cells[6] += 1 + cells[12 - at]
        cells[at] = cells[12 - at] = 0
    if any(cells[:6]) and any(cells[7:13]):
        return cells, "south" if at == 6 else "north"
    return [0] * 6 + [sum(cells[:7])] + [0] * 6 + [sum(cells[7:])], ""
