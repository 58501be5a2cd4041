import pytest

from unrote.core.spool import Spool


@pytest.mark.parametrize("size", [0, 3, 500, 1201])
def test_it_reads_like_the_list(size):
    spool, items = Spool(range(size)), list(range(size))
    assert (len(spool), spool[-2:], spool[::499]) == (size, items[-2:], items[::499])
    assert list(zip(spool, spool, strict=True)) == list(zip(items, items, strict=True))


def test_it_can_grow_after_being_read():
    spool = Spool(range(1200))
    assert spool[0] == 0
    spool.extend(range(1200, 2100))
    assert list(spool) == list(range(2100))
