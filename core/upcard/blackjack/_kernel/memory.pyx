"""The blocks that memory.pxd describes."""

from libc.stdlib cimport free, malloc


cdef class _Block:
    cdef void *start
    cdef size_t size

    def __dealloc__(self):
        free(self.start)


cdef class Memory:
    def __cinit__(self):
        self.blocks = []

    cdef void *take(self, size_t size) except NULL:
        if self.taken == len(self.blocks):
            self.blocks.append(_Block())
        cdef _Block block = self.blocks[self.taken]
        if block.start == NULL or block.size < size:
            free(block.start)
            block.start = malloc(size or 1)
            block.size = size
            if block.start == NULL:
                raise MemoryError
        self.taken += 1
        return block.start

    cdef Memory reuse(self):
        self.taken = 0
        return self
