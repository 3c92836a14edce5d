import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.support.ranges import range_indices


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 255)), max_size=5))
def test_ranges_are_laid_end_to_end_even_if_their_lengths_are_bytes(ranges):
    starts, lengths = np.array(ranges, np.int32).reshape(-1, 2).T
    expected = [index for start, length in ranges for index in range(start, start + length)]
    assert range_indices(starts, lengths.astype(np.uint8)).tolist() == expected
