import pickle
from fractions import Fraction as F

import pytest
import sympy as sp

from derivations import ALL_IN, Card, Fixed, Game, Hand, Street
from derivations.games.public_tree import Decision, End, walk

BET = [Street([1], [1])]


def menus(game):
    return {node.line: " ".join(node.children) for node in walk(game.tree) if isinstance(node, Decision)}


def paid(game):
    return {node.line: node.paid for node in walk(game.tree) if isinstance(node, End)}


@pytest.mark.parametrize(
    "written", ["A Q", "a, q", " A\nQ, ", "Ａ，Ｑ", ["A", "Q"], ("A", "Q"), {"A": 1, "q": "1"}]
)
def test_a_range_however_written(written):
    assert Game(written, "K", BET) == Game("A Q", "K", BET)


def test_a_hand_listed_twice_counts_twice():
    assert list(Game("T 10 air", "K", BET).oop.values()) == [2, 1]


def test_a_raise_is_a_share_of_the_pot_after_calling():
    game = Game("A", "K", [Street(["50%"], raises=[[1], [Fixed(2)]])])
    assert paid(game)["b r f"] == (F(1, 2), F(5, 2))
    assert paid(game)["b r r c"] == (F(9, 2), F(9, 2))


def test_sizes_are_capped_merged_and_named():
    assert menus(Game("A", "K", [Street([2, 0, "1/3", 0.375, 5, Fixed("1/2"), 1, 1])], stack=1.5))[""] == (
        "x b33 b37.5 b[0.5] b100 bAI"
    )
    assert menus(Game("A", "K", [Street([1, 2, ALL_IN])], stack=1))[""] == "x b"
    assert menus(Game("A", "K", [Street(["1/3", "1000/3001"])]))[""] == "x b33.32 b33.33"


def test_irrational_sizes_meet_the_stack_exactly():
    size = (sp.sqrt(5) - 1) / 2
    game = Game("A", "K", [Street([size]), Street([size, ALL_IN])], stack=2)
    assert menus(game)["b c /"] == "x b"
    assert paid(game)["b c / b c"] == (2, 2)


def test_no_fold_and_no_check_raise():
    game = Game("A", "K", [Street([1], [1], raises=[[1]], fold=False, check_raise=False)])
    assert menus(game) == {"": "x b", "x": "x b", "x b": "c", "b": "c r", "b r": "c"}


def test_lines_replace_menus_and_a_named_card_wins():
    streets = [Street([1], [1]), Street([1], deal=[Card("1/2", name="flush"), Card("1/4"), Card("1/4")])]
    found = menus(Game("A", "K", streets, lines={"x b c/": [], "x  b c / flush": [1, 2], "b": [1]}))
    assert (found["x b c /2"], found["x b c /flush"], found["x x /3"]) == ("x", "x b100 b200", "x b")
    assert found["b"] == "f c r"


def test_a_line_that_the_stack_cuts_is_no_mistake():
    assert menus(Game("A", "K", BET * 2, stack=0, lines={"x b c /": []}))[""] == "x"


def test_a_stack_can_bring_a_tree_within_the_limit():
    streets = [Street([1, 2, 3], [1, 2, 3], raises=[[1, 2]] * 3)] * 9
    assert menus(Game("A", "K", streets, stack=1))[""] == "x b"


def test_subs_reaches_every_number():
    t = sp.Symbol("t", positive=True)

    def game(t):
        deal = [Card(t, ip={"K": {"nuts": t, "K": 1 - t}}), Card(1 - t)]
        streets = [Street([t], [Fixed(t)], raises=[[t]], deal=deal)]
        return Game({"A": t, "Q": 1}, "K", streets, pot=t, stack=9 * t, lines={"/ b": [2 * t]})

    assert game(t).symbols == {t}
    assert game(t).subs({t: "1/4"}) == game(F(1, 4))
    assert pickle.loads(pickle.dumps(game(t))) == game(t)


def test_float_chances_that_round_are_made_to_sum_to_one():
    street = Street(deal=[Card(0.5**0.5), Card(0.1**0.5 / 2), Card(1 - 0.5**0.5 - 0.1**0.5 / 2)])
    assert sum(card.chance for card in street.deal) == 1


def test_games_cannot_be_changed():
    game = Game("A Q", "K", BET)
    with pytest.raises(AttributeError):
        game.pot = 2
    with pytest.raises(TypeError):
        game.oop[Hand("new", 1)] = 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game("", "K", BET), "oop is an empty range"),
        (lambda: Game("A", {"K": 0}, BET), "ip is an empty range"),
        (lambda: Game("A Z", "K", BET), "oop: unknown hand 'Z'"),
        (lambda: Game("AKQ", "K", BET), 'write "A K Q"'),
        (lambda: Game("A:2 Q", "K", BET), "Weights go in a dict"),
        (lambda: Game("A", "__import__('os')", BET), "ip: unknown hand"),
        (lambda: Game(5, "K", BET), "oop must be a range"),
        (lambda: Game({"A": -1}, "K", BET), "oop: the weight of A is negative"),
        (lambda: Street([-1]), r"Street\(oop=…\): a size is negative"),
        (lambda: Fixed("-2"), "negative"),
        (lambda: Street(1), "must be a list of sizes"),
        (lambda: Street([1], raises=[1]), r"\[\[1, 2\]\] allows one raise"),
        (lambda: Street(fold="no"), "fold must be True or False"),
        (lambda: Street(deal=[Card("1/2"), Card("1/3")]), "deal: the chances sum to 5/6"),
        (lambda: Street(deal=[Card(sp.Symbol("p")), Card("1/2")]), "the chances sum to"),
        (lambda: Card(1, ip={"K": {"nuts": 0.1, "K": 0.8}}), "for K: the chances sum to 9/10"),
        (lambda: Street(deal=[Card(0.5, name="a"), Card(0.5, name="a")]), "two cards called 'a'"),
        (lambda: Card(1, name="flush draw"), "one word"),
        (lambda: Game("A", "K", [Street([ALL_IN])]), "ALL_IN needs a stack"),
        (lambda: Game("A", "K", BET, stack=-1), "stack is negative"),
        (lambda: Game("A", "K", [Street(deal=[Card(1, ip={"A": "nuts"})])]), "moves A, which ip cannot hold"),
        (lambda: Game("A", "K", [Street(deal=[Card(1, ip={"K": "Q"})])] * 2), r"streets\[1\].*moves K"),
        (lambda: Game([(1, 2)], "K", BET), "mix hands like K with tuple hands"),
        (lambda: Game([(1, 2)], [(1, 2, 3)], BET), "same length"),
        (lambda: Game([Hand("a", 1), Hand("a", 2)], "K", BET), "two different hands called a"),
        (lambda: Game("A", "A", BET, one_deck=True), "never be dealt together"),
        (lambda: Hand("AK", 1, cards="AsKs"), "List cards apart"),
        (lambda: Game("A", "K", []), "streets is empty"),
        (lambda: Game("A", "K", BET[0]), "streets must be a list"),
        (lambda: Game("A", "K", BET, lines={"x c": []}), 'nobody acts at "x c"'),
        (
            lambda: Game("A", "K", [Street([1, 2, 3], [1, 2, 3], raises=[[1, 2]] * 3)] * 9),
            "limit of 50,000 nodes",
        ),
        (
            lambda: Game(range(9000), range(9000), [Street([1, 2], [1, 2], raises=[[1]])] * 3),
            "5,000,000 pairs",
        ),
        (lambda: Game("A", "K", [Street()] * 500), "limit of 200 actions"),
        (lambda: Game(range(10**12), "K", BET), "more than 200,000 hands"),
    ],
)
def test_each_mistake_gets_its_message(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


@pytest.mark.parametrize("size", ["all-in", "3x", "10bb"])
def test_a_size_in_table_talk_is_told_the_kinds_of_size(size):
    with pytest.raises(ValueError, match=r"not a number.*Fixed\(chips\) or ALL_IN"):
        Street([1], raises=[[size]])


@pytest.mark.parametrize("kind", [lambda size: size, Fixed])
def test_two_symbols_of_one_name_in_a_menu(kind):
    sizes = [kind(sp.Symbol("b", positive=True)), kind(sp.Symbol("b"))]
    with pytest.raises(ValueError, match=r"would both be called.*make each symbol once"):
        Game("A", "K", [Street(sizes)])


def test_one_size_spelled_in_two_ways_is_one_action():
    game = Game("A", "K", [Street([sp.sqrt(3 + 2 * sp.sqrt(2)), 1 + sp.sqrt(2), 1])])
    assert list(game.tree.children) == ["x", "b100", "b241"]
