"""A slow solver that shares nothing with the package: every deal is played out, and nothing is forgotten.

`lines` and `lock` name a place by its path: "/", "x", "c", and for a bet its size as the menu has it.
"""

from collections import defaultdict
from itertools import product

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import dok_array, hstack


class Clash(Exception):
    """Two paths that say different things have come to one place, or a locked action is not there."""


class Program:
    def __init__(self):
        self.payoff, self.sequences, self.infosets = defaultdict(float), [{(): 0}, {(): 0}], [{}, {}]

    def choice(self, me, infoset, last, options, locked):
        """For each option, both players' last sequences after it."""
        self.infosets[me][infoset] = last[me], options, locked
        for option in options:
            sequence = (infoset, option)
            self.sequences[me].setdefault(sequence, len(self.sequences[me]))
            yield option, (last[0], sequence) if me else (sequence, last[1])

    def end(self, chance, last, amount):
        self.payoff[self.sequences[0][last[0]], self.sequences[1][last[1]]] += float(chance * amount)

    def value(self):
        return _minimax(
            self.payoff, [_constraints(*side) for side in zip(self.sequences, self.infosets, strict=True)]
        )


def naive_value(rules):
    hands, pot, stack, program = rules["hands"], rules["pot"], rules["stack"], Program()

    def start_street(k, chance, seen, line, last, paid, paths):
        if k == len(rules["streets"]):
            pairs = list(zip(hands[seen[0][-1]][0], hands[seen[1][-1]][0], strict=True))
            share = sum(1 if a > b else 0.5 if a == b else 0 for a, b in pairs) / len(pairs)
            return program.end(chance, last, share * (pot + 2 * paid) - paid)
        paths = [(path[1:], entry) for path, entry in paths if path[:1] == ("/",)]
        for card, (p, *changes) in enumerate(rules["streets"][k]["deal"] or [(1, {}, {})]):
            draws = [
                side.get(past[-1], {past[-1]: 1}).items() for side, past in zip(changes, seen, strict=True)
            ]
            for (a, pa), (b, pb) in product(*draws):
                now = ((*seen[0], card, a), (*seen[1], card, b))
                act(k, chance * p * pa * pb, now, (*line, "/"), last, [paid, paid], [], paths)

    def act(k, chance, seen, line, last, paid, actions, paths):
        street, me = rules["streets"][k], len(actions) % 2
        bets, call = sum(action != "x" for action in actions), paid[1 - me]

        def option_of(step):
            if isinstance(step, str):
                return step
            kind, x = step
            total = stack if kind == "all" else call + x * (1 if kind == "chips" else pot + 2 * call)
            return total if stack is None else min(total, stack)

        def totals_of(menu):
            return frozenset(map(option_of, menu)) - {call}

        if not bets:
            menu = street["menus"][me]
        elif bets > len(street["raises"]) or (actions[0] == "x" and me == 0 and not street["check_raise"]):
            menu = []
        else:
            menu = street["raises"][bets - 1]
        here = [entry for path, entry in paths if not path]
        totals = _only({totals_of(entry) for entry in here if isinstance(entry, list)}, totals_of(menu))
        checks = not bets and (street["check"] or not totals)
        options = (["x"] if checks else ["c"] * bool(bets) + ["f"] * street["fold"]) + sorted(totals)
        mixes = [entry[seen[me][-1]] for entry in here if isinstance(entry, dict) and seen[me][-1] in entry]
        locked = _only({_by_option(mix, option_of, options) for mix in mixes}, ())
        for option, after in program.choice(me, (seen[me], line), last, options, dict(locked)):
            onward = [(path[1:], entry) for path, entry in paths if path and option_of(path[0]) == option]
            if option == "f":
                program.end(chance, after, pot + paid[1] if me else -paid[0])
            elif option == "c" or (option == "x" and me):
                start_street(k + 1, chance, seen, (*line, option), after, call, onward)
            else:
                put = paid if option == "x" else [call, option] if me else [option, call]
                act(k, chance, seen, (*line, option), after, put, [*actions, option], onward)

    deals = {
        (a, b): wa * wb
        for (a, wa), (b, wb) in product(*(side.items() for side in rules["ranges"]))
        if not hands[a][1] & hands[b][1] and not (rules["one_deck"] and a == b)
    }
    paths = [*rules["lines"].items(), *rules.get("lock", {}).items()]
    for (a, b), weight in deals.items():
        start_street(0, weight / sum(deals.values()), ((a,), (b,)), (), ((), ()), 0, paths)
    return program.value()


def naive_tree_value(root, lock):
    """A node is a payoff, ("draw", [(chance, node), …]) or (player, hand, line, {action: node})."""
    program = Program()

    def visit(node, chance, last):
        if not isinstance(node, tuple):
            program.end(chance, last, node)
        elif node[0] == "draw":
            for p, child in node[1]:
                visit(child, chance * p, last)
        else:
            me, hand, line, children = node
            for action, after in program.choice(me, (line, hand), last, children, lock.get((line, hand), {})):
                visit(children[action], chance, after)

    visit(root, 1, ((), ()))
    return program.value()


def _only(found, otherwise):
    if len(found) > 1:
        raise Clash
    return next(iter(found), otherwise)


def _by_option(mix, option_of, options):
    locked = dict.fromkeys(options, 0) if sum(mix.values()) == 1 else {}
    for step, often in mix.items():
        if option_of(step) in options:
            locked[option_of(step)] = locked.get(option_of(step), 0) + often
        elif often:
            raise Clash
    if len(rest := [option for option in options if option not in locked]) == 1:
        locked[rest[0]] = 1 - sum(locked.values())
    if sum(locked.values()) != 1 and not rest:
        raise Clash
    return frozenset(locked.items())


def _constraints(sequences, infosets):
    rows = [{0: 1}]
    for infoset, (parent, options, locked) in infosets.items():
        rows.append({sequences[parent]: -1} | {sequences[infoset, option]: 1 for option in options})
        rows += [
            {sequences[parent]: -often, sequences[infoset, option]: 1} for option, often in locked.items()
        ]
    matrix = dok_array((len(rows), len(sequences)))
    for row, entries in enumerate(rows):
        for column, entry in entries.items():
            matrix[row, column] = float(entry)
    return matrix


def _minimax(payoff, constraints):
    mine, theirs = constraints
    matrix = dok_array((theirs.shape[1], mine.shape[1]))
    for (i, j), amount in payoff.items():
        matrix[j, i] = -amount
    result = linprog(
        -np.eye(1, mine.shape[1] + theirs.shape[0], mine.shape[1])[0],
        A_ub=hstack([matrix, theirs.T]),
        b_ub=np.zeros(theirs.shape[1]),
        A_eq=hstack([mine, dok_array((mine.shape[0], theirs.shape[0]))]),
        b_eq=np.eye(1, mine.shape[0])[0],
        bounds=[(0, None)] * mine.shape[1] + [(None, None)] * theirs.shape[0],
    )
    assert result.success
    return -result.fun
