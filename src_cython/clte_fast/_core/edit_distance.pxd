from clte_fast._core.editing cimport Editor, Group, Job


cdef void measure_lanes(Group* group) noexcept nogil
cdef int set_costs(Editor* e, costs, bint normalise) except -1
cdef object equip(Editor* e, Py_ssize_t words, Py_ssize_t sets, Py_ssize_t longest)
cdef object prepare(Job* job, texts, hypotheses, Py_ssize_t words, senses, Py_ssize_t sets)
cdef int check_sizes(Py_ssize_t texts, Py_ssize_t hypotheses) except -1
