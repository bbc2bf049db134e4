# Python objects as keys of a hash table, with short cuts for strings.

from cpython.object cimport Py_EQ, PyObject
from libc.stdint cimport uint64_t
from libc.string cimport memcmp


cdef extern from "Python.h":
    Py_hash_t PyObject_Hash(PyObject* key) except -1
    bint PyObject_RichCompareBool(PyObject* a, PyObject* b, int operation) except -1
    bint PyUnicode_CheckExact(PyObject* key)
    bint PyLong_CheckExact(PyObject* key)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    int PyUnicode_KIND(PyObject* text)
    void* PyUnicode_DATA(PyObject* text)

    ctypedef struct PyASCIIObject:
        Py_hash_t hash  # -1 until it is first asked for


cdef inline bint is_plain(PyObject* key) noexcept:
    """Whether it is hashed and compared without running any Python code."""
    return PyUnicode_CheckExact(key) or PyLong_CheckExact(key)


cdef inline Py_hash_t hash_of(PyObject* key) except -1:
    if PyUnicode_CheckExact(key) and (<PyASCIIObject*>key).hash != -1:
        return (<PyASCIIObject*>key).hash
    return PyObject_Hash(key)


cdef inline size_t first_slot(Py_hash_t code) noexcept:
    """Small integers hash to themselves, and would crowd together."""
    return <uint64_t>code * 0x9E3779B97F4A7C15ULL >> 32


cdef inline bint same_key(PyObject* a, PyObject* b) except -1:
    """For two keys that have been hashed."""
    if a == b:
        return True
    if not (PyUnicode_CheckExact(a) and PyUnicode_CheckExact(b)):
        return PyObject_RichCompareBool(a, b, Py_EQ)
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(a), width = PyUnicode_KIND(a)
    if length != PyUnicode_GET_LENGTH(b) or width != PyUnicode_KIND(b):
        return False
    return memcmp(PyUnicode_DATA(a), PyUnicode_DATA(b), length * width) == 0
