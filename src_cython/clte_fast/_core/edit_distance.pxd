from clte_fast._core.editing cimport Editor, Job, Words


cdef double measure_one(const Editor* e, Words text, Words hypothesis) noexcept nogil
cdef void measure_rows(Job* job) noexcept nogil
cdef int set_costs(Editor* e, costs, bint normalise) except -1
cdef object equip(Editor* e, Py_ssize_t words, Py_ssize_t sets, Py_ssize_t longest)
cdef object prepare(Job* job, texts, hypotheses, senses, Py_ssize_t sets)
cdef int check_sizes(Py_ssize_t texts, Py_ssize_t hypotheses) except -1
