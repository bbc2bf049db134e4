# The vector type of simd_double.h, used as simd.pxd describes.

cdef extern from "simd_double.h" nogil:
    ctypedef double vdouble

    vdouble dload(const double* address)
    void dstore(double* address, vdouble value)
    vdouble dfill(double value)
    vdouble dmin(vdouble a, vdouble b)
    vdouble dmax(vdouble a, vdouble b)
    double dsecond(vdouble least, vdouble second)
    vdouble dleast(vdouble value)
    double dfirst(vdouble value)
    vdouble dwhere_equal(vdouble a, vdouble b, vdouble value)


cdef enum:
    DOUBLE_LANES = 4
