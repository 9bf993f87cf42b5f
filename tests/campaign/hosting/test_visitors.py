"""The visitors' queue, on a clock that the tests move."""

from campaign.hosting.serving import visitors
from campaign.hosting.serving.visitors import Queue, Waiting


def join(queue, address, path="/lab/", now=0):
    queue.waiting.append(one := Waiting(address, path, now))
    return one


def seconds_worked(queue, cost, gap=0, until=1000):
    """By one visitor, who asks again `gap` seconds after each reply."""
    now = worked = 0
    while now < until:
        join(queue, "a", now=now)
        now += queue.rest(now)
        assert not queue.turned_away(now)
        now, worked = now + cost, worked + cost
        queue.charge(queue.next(), cost, now)
        now += gap
    return worked


def beside_a_table():
    queue = Queue()
    queue.table_leaves_at = float("inf")
    return queue


def test_visitors_get_the_same_share_of_time_whatever_they_ask_for():
    for cost in (0.01, 0.3, 2):
        assert 200 <= seconds_worked(beside_a_table(), cost) <= 206


def test_they_never_rest_at_a_normal_pace_or_with_no_table():
    assert seconds_worked(beside_a_table(), 0.125, gap=0.875) == 125
    assert seconds_worked(Queue(), 2) == 1000


def test_whoever_has_cost_least_goes_first():
    queue = Queue()
    join(queue, "greedy")
    queue.charge(queue.next(), 1, now=1)
    again, signing_in, other = join(queue, "greedy"), join(queue, "greedy", "/"), join(queue, "b")
    assert [queue.next() for _ in range(3)] == [other, signing_in, again]


def test_a_long_wait_or_a_full_queue_turns_away_the_greedy_one():
    queue = Queue()
    join(queue, "greedy")
    queue.charge(queue.next(), 1, now=1)
    greedy = [join(queue, "greedy") for _ in range(visitors.MOST_WAITING)]
    assert not queue.turned_away(1)
    join(queue, "other", now=1)
    assert [queue.turned_away(1), queue.turned_away(1)] == [greedy[-1], None]
    assert queue.turned_away(visitors.LONGEST_WAIT + 1) is greedy[0]
