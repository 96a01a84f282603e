"""An open-addressed hash table, for use without the GIL."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

cdef enum:
    FIRST_CAPACITY = 1024
    BLOCK = 1 << 20
    BLOCK_HEADER = 16
    # In ticks of about a microsecond.
    EFFORT_BETWEEN_REPORTS = 5000


cdef class Memo:
    def __cinit__(self):
        self.block_used = BLOCK
        self.grow()

    def __dealloc__(self):
        cdef char *earlier
        while self.block != NULL:
            earlier = (<char **>self.block)[0]
            free(self.block)
            self.block = earlier
        free(self.slots)

    cdef Slot *slot_for(self, Key key) noexcept nogil:
        cdef uint64_t mixed = (key.low ^ key.low >> 31) * 0x9E3779B97F4A7C15ULL + key.high
        cdef size_t index = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9ULL >> 32
        cdef Slot *slot
        while True:
            slot = &self.slots[index & (self.capacity - 1)]
            if slot.answer == NULL or (slot.key.low == key.low and slot.key.high == key.high):
                return slot
            index += 1

    cdef void *find(self, Key key) noexcept nogil:
        return self.slot_for(key).answer

    cdef void *store(self, Key key, const void *answer, size_t size) except NULL nogil:
        cdef char *place
        if 4 * self.used >= 3 * self.capacity:
            self.grow()
        if self.block_used + size > BLOCK:
            place = <char *>malloc(BLOCK)
            if place == NULL:
                with gil:
                    raise MemoryError
            (<char **>place)[0] = self.block
            self.block = place
            self.block_used = BLOCK_HEADER
            self.blocks += 1
        place = self.block + self.block_used
        self.block_used += size
        memcpy(place, answer, size)
        self.slot_for(key)[0] = Slot(key, place)
        self.used += 1
        return place

    cdef size_t size(self) noexcept nogil:
        return self.blocks * BLOCK + self.capacity * sizeof(Slot)

    cdef int grow(self) except -1 nogil:
        cdef Slot *old = self.slots
        cdef size_t old_capacity = self.capacity
        cdef size_t capacity = 2 * old_capacity if old_capacity else <size_t>FIRST_CAPACITY
        cdef Slot *slots = <Slot *>calloc(capacity, sizeof(Slot))
        cdef size_t index
        if slots == NULL:
            with gil:
                raise MemoryError
        self.slots = slots
        self.capacity = capacity
        for index in range(old_capacity):
            if old[index].answer != NULL:
                self.slot_for(old[index].key)[0] = old[index]
        free(old)
        return 0


cdef class Watch:
    def __init__(self, report):
        self.report = report

    cdef int tick(self, size_t effort) except -1 nogil:
        self.done += 1
        self.effort += effort
        if self.effort >= EFFORT_BETWEEN_REPORTS:
            self.effort = 0
            with gil:
                self.report(self.done)
        return 0
