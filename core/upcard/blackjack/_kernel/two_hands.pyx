"""The lists and the merging that two_hands.pxd describes."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from upcard.blackjack._kernel.book cimport HIT, RESCUE, STAND, Book, Kind, Pays, Tables
from upcard.blackjack._kernel.dealer cimport Batch, evaluate
from upcard.blackjack._kernel.hands cimport EMPTY, HAND, HANDS, VALUES, only, safe_cards
from upcard.blackjack._kernel.one_hand cimport play_split
from upcard.blackjack._kernel.split cimport Split, SplitRoom, halves_of
from upcard.blackjack._kernel.terms cimport LANES, MOST_PARTS, WHOLE, polynomial_for
from upcard.blackjack._kernel.tree cimport Node, Tree
from upcard.blackjack._kernel.unseen cimport Unseen, read_counts

PARTS = MOST_PARTS

# By whether the second card matched the pair.
cdef struct Orderings:
    double of[HANDS][2]

# An open hash table from multisets to their numbers.
cdef struct Slot:
    Packed cards  # with its top bit set, once it is taken
    int number

cdef struct Table:
    int bits
    int count
    Slot *slot

cdef Packed TAKEN = 1ULL << 63


cdef inline Packed one(int card) noexcept nogil:
    return 1ULL << (BITS_A_CARD * card)


cdef inline int count_in(Packed cards, int card) noexcept nogil:
    return (cards >> (BITS_A_CARD * card)) % (1 << BITS_A_CARD)


cdef Packed packed(int hand) noexcept nogil:
    cdef Packed cards = 0
    cdef int card
    for card in range(VALUES):
        cards += HAND[hand].count[card] * one(card)
    return cards


cdef class Ends:
    def __init__(self, dict groups):
        """`groups` has, for each group, the orderings of each packed multiset."""
        self.memory = Memory()
        self.groups = list(groups)
        self.end = <End *>self.memory.take(sum(map(len, groups.values())) * sizeof(End))
        for group, ends in enumerate(groups.values()):
            for cards, orderings in ends.items():
                self.end[self.count] = End(cards, orderings, group)
                self.count += 1


cdef Ends list_ends(const Tree *tree, int root, int pair, alike):
    """`alike` has, for each kind, one that is paid as it is."""
    cdef const Kind *kinds = tree.stands.book.kind
    cdef const int *left = tree.stands.unseen.count
    cdef Memory memory = Memory()
    cdef Orderings *reach = <Orderings *>memory.take(tree.layers * sizeof(Orderings))
    cdef const Node *node
    cdef const Kind *drawing
    cdef double orderings
    cdef int layer, index, hand, matched, card, ended
    groups = {}

    def add(matched, kind, cards, orderings):
        ends = groups.setdefault((bool(matched), None if kind is None else alike[kind]), {})
        ends[cards] = ends.get(cards, 0) + orderings

    memset(reach, 0, tree.layers * sizeof(Orderings))
    for card in range(VALUES):
        if left[card]:
            reach[kinds[root].layer].of[HAND[EMPTY].plus[card]][card == pair] = 1
            add(card == pair, None, one(card), 1)
    for layer in range(tree.layers):
        for index in range(tree.layer[layer].count):
            hand = tree.layer[layer].order[index]
            node = &tree.layer[layer].node[hand]
            for matched in range(2):
                orderings = reach[layer].of[hand][matched]
                if not orderings:
                    continue
                if node.plays[<int>STAND] or node.plays[<int>RESCUE]:
                    ended = node.kind if node.plays[<int>STAND] else kinds[node.kind].rescued
                    add(matched, ended, packed(hand), orderings)
                    continue
                drawing = &kinds[node.kind if node.plays[<int>HIT] else kinds[node.kind].doubled]
                for card in range(VALUES):
                    if HAND[hand].count[card] == left[card]:
                        continue
                    if card < safe_cards(tree.stands.held + HAND[hand].hard):
                        reach[drawing.layer].of[HAND[hand].plus[card]][matched] += orderings
                    elif drawing.bust != kinds[root].bust:
                        add(matched, drawing.bust, packed(hand) + one(card), orderings)
    return Ends(groups)


def split_ends(
    Memory memory, Memory scratch, Pays pays, counts, int up, int pair, int kept, int limit, alike
):
    """As `split_net`, but gives the limit on hands that is played to, and each half's Ends."""
    cdef SplitRoom room
    cdef Split split
    cdef double values[VALUES]
    cdef int half
    play_split(memory, scratch, pays, counts, up, pair, kept, limit, &split, &room, values)
    ends = [
        list_ends(&room.tree[half], split.kind[half], pair, alike)
        for half in range(halves_of(&split))
    ]
    return room.limit_played[up], ends[0], ends[len(ends) - 1]


cdef void value_multisets(
    const Tables *book, const Unseen *unseen, int up, const uint8_t *drawn, size_t count,
    double *chances,
) noexcept nogil:
    """For each multiset: the chance of one order of it, then the up card, then each part."""
    cdef double ordered[LANES]
    cdef Batch batch
    cdef const uint8_t *cards
    cdef double left, size, chance
    cdef size_t first = 0
    cdef int lane, card, _copy, part
    batch.polynomial = polynomial_for(book.dealer, unseen.count)
    batch.folded, batch.moments, batch.ups = NULL, 1, only(up)
    batch.shape, batch.parts = NULL, book.dealer_parts
    while first < count:
        for lane in range(LANES):
            cards = drawn + min(first + lane, count - 1) * VALUES
            chance, size, ordered[lane] = 1, unseen.size, 1
            for card in range(VALUES):
                left = unseen.count[card]
                for _copy in range(cards[card]):
                    chance *= left
                    ordered[lane] *= max(size, 1.0)
                    left -= 1
                    size -= 1
                batch.left[card][lane] = left
            batch.size[lane] = size
            ordered[lane] = chance / ordered[lane]
        evaluate(&batch)
        for lane in range(min(count - first, <size_t>LANES)):
            for part in range(MOST_PARTS):
                chances[(first + lane) * MOST_PARTS + part] = (
                    (ordered[lane] if part == WHOLE else -ordered[lane]) * batch.by_part[part][lane]
                    if part < batch.parts else 0
                )
        first += LANES


def chances_after(Book book, counts, int up, bytes drawn):
    """Bytes of PARTS doubles for each ten counts in `drawn`, as `value_multisets` gives them."""
    cdef Unseen unseen = read_counts(counts)
    cdef const uint8_t *cards = drawn
    cdef size_t count = len(drawn) // VALUES
    cdef Memory memory = Memory()
    cdef double *chances = <double *>memory.take(count * MOST_PARTS * sizeof(double))
    with nogil:
        value_multisets(&book.tables, &unseen, up, cards, count, chances)
    return (<char *>chances)[:count * MOST_PARTS * sizeof(double)]


cdef inline Slot *slot_for(const Table *table, Packed cards) noexcept nogil:
    cdef size_t place = (cards * 0x9E3779B97F4A7C15ULL) >> (64 - table.bits)
    cards |= TAKEN
    while table.slot[place].cards != cards and table.slot[place].cards:
        place = (place + 1) & ((1ULL << table.bits) - 1)
    return &table.slot[place]


cdef bint number_pairs(
    Table *table, const End *first, int firsts, const End *second, int seconds, int *numbers
) noexcept nogil:
    """Number each pair's merged cards. Return false if the table is too small."""
    cdef Slot *slot
    cdef int row, column
    table.count = 0
    memset(table.slot, 0, sizeof(Slot) << table.bits)
    for row in range(firsts):
        if table.count + seconds > (1 << table.bits) // 2:
            return False
        for column in range(row + 1 if first == second else seconds):
            slot = slot_for(table, first[row].cards + second[column].cards)
            if not slot.cards:
                slot[0] = Slot(first[row].cards + second[column].cards | TAKEN, table.count)
                table.count += 1
            numbers[0] = slot.number
            numbers += 1
    return True


cdef void unpack(const Table *table, uint8_t *drawn) noexcept nogil:
    cdef const Slot *slot
    cdef int place, card
    for place in range(1 << table.bits):
        slot = &table.slot[place]
        for card in range(VALUES if slot.cards else 0):
            drawn[slot.number * VALUES + card] = count_in(slot.cards, card)


cdef void add_pairs(
    const End *first, int firsts, const End *second, int seconds, int columns, const int *numbers,
    const double *chances, double *joint,
) noexcept nogil:
    """Of one list with itself, only the pairs on one side of the diagonal are added."""
    cdef double total[MOST_PARTS]
    cdef const double *chance
    cdef double weight
    cdef int row, column, end, group, part
    for row in range(firsts):
        column, end = 0, row + 1 if first == second else seconds
        while column < end:
            group = second[column].group
            memset(total, 0, sizeof(total))
            while column < end and second[column].group == group:
                weight = second[column].orderings * (0.5 if &second[column] == &first[row] else 1)
                chance = chances + numbers[column] * MOST_PARTS
                for part in range(MOST_PARTS):
                    total[part] += weight * chance[part]
                column += 1
            for part in range(MOST_PARTS):
                joint[(first[row].group * columns + group) * MOST_PARTS + part] += (
                    first[row].orderings * total[part]
                )
        numbers += end


def joint_chances(
    Memory memory, Book book, counts, int up, int pair, int moments, Ends first, Ends second
):
    """Bytes of doubles, by moment, the first hand's group, the second's, and PARTS.

    If the two lists are one, add the answer to its own transpose.
    """
    cdef Unseen unseen = read_counts(counts)
    cdef size_t cells = len(first.groups) * len(second.groups) * MOST_PARTS
    cdef int columns = len(second.groups)
    cdef double *joint = <double *>memory.reuse().take(moments * cells * sizeof(double))
    cdef int *numbers = <int *>memory.take(<size_t>first.count * second.count * sizeof(int))
    cdef Memory slots = Memory()
    cdef bint fits = False
    cdef uint8_t *drawn
    cdef double *chances
    cdef Table table
    cdef int moment, number

    table.bits = (64 * (first.count + second.count)).bit_length() - 1
    while not fits:
        table.bits += 1
        table.slot = <Slot *>slots.reuse().take(sizeof(Slot) << table.bits)
        with nogil:
            fits = number_pairs(&table, first.end, first.count, second.end, second.count, numbers)
    drawn = <uint8_t *>memory.take(table.count * VALUES)
    chances = <double *>memory.take(table.count * MOST_PARTS * sizeof(double))
    with nogil:
        memset(joint, 0, moments * cells * sizeof(double))
        unpack(&table, drawn)
        for moment in range(moments):
            value_multisets(&book.tables, &unseen, up, drawn, table.count, chances)
            add_pairs(
                first.end, first.count, second.end, second.count, columns, numbers, chances,
                joint + moment * cells,
            )
            for number in range(table.count):
                drawn[number * VALUES + pair] += 1
    return (<char *>joint)[:moments * cells * sizeof(double)]
