from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcastudio.core.errors import Error
from pcastudio.files.spectra import jcamp as reader
from tests.files.spectra.writing import jcamp, read_bytes


def coded(number, positive, negative=""):
    digits = str(abs(number))
    return (negative if number < 0 else positive)[int(digits[0])] + digits[1:]


def squeezed(number):
    return coded(number, "@ABCDEFGHI", " abcdefghi")


def repeated(tokens):
    runs = [(token, len(list(run))) for token, run in groupby(tokens)]
    return "".join(token + (coded(count, " STUVWXYZs") if count > 1 else "") for token, count in runs)


def table(values, form, width):
    lines = []
    for start in range(0, len(values), width):
        row = values[start : start + width]
        differences = [coded(b - a, "%JKLMNOPQR", " jklmnopqr") for a, b in pairwise(values[start : start + width + 1])]
        forms = {
            "AFFN": "".join(f" {value:.6E}" for value in row),
            "PAC": "".join(f"{value:+d}" for value in row),
            "SQZDUP": repeated(map(squeezed, row)),
            "DIF": squeezed(row[0]) + "".join(differences),
            "DIFDUP": squeezed(row[0]) + repeated(differences),
        }
        lines.append(f"{start + 1}{forms[form]}")
    return "\n".join(lines)


@pytest.mark.parametrize("form", ["AFFN", "PAC", "SQZDUP", "DIF", "DIFDUP"])
@given(st.lists(st.integers(-99_999, 99_999) | st.integers(4, 5), min_size=2, max_size=60), st.integers(1, 20))
def test_every_compression_gives_the_values_back(form, values, width):
    (block,) = reader.read(jcamp(table(values, form, width), len(values), "##YFACTOR=0.5\n").decode())
    np.testing.assert_array_equal(block.values[0] * 2, values)
    np.testing.assert_allclose(block.axis.positions, np.arange(len(values)) + 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (jcamp("1A0JJ\n3A3J", 4), "check value"),
        (jcamp("1A0Js99999999999", 4), "far more"),
        (jcamp("1A0Js99999999", 10**9), "limit"),
        (jcamp("1 1 2 3", 4), "NPOINTS says 4, but 3"),
        (jcamp("1 1 2 3", 3)[:-8], "cut short"),
        (jcamp("1 1 2 3", 3, "##DATA TYPE=INFRARED INTERFEROGRAM\n"), "interferogram"),
        (b"##TITLE=t\n##PEAK TABLE=(XY..XY)\n1,2\n##END=", "peak list"),
    ],
)
def test_refusals_name_the_cause(data, cause, tmp_path):
    with pytest.raises(Error, match=cause):
        read_bytes(tmp_path / "a.jdx", data)


def test_ntuples_give_the_real_part(tmp_path):
    text = """##TITLE=t\n##JCAMP-DX=5.0\n##NTUPLES=NMR SPECTRUM\n##SYMBOL=X, R, I, N\n##VAR_DIM=3, 3, 3, 2
##UNITS=HZ, ARBITRARY UNITS, ARBITRARY UNITS,\n##FIRST=20, 2, 7, 1\n##LAST=0, 6, 9, 2\n##FACTOR=10, 2, 1, 1
##PAGE=N=1\n##DATA TABLE=(X++(R..R)), XYDATA\n2 1 2 3\n##PAGE=N=2\n##DATA TABLE=(X++(I..I)), XYDATA\n2 7 8 9
##END NTUPLES=NMR SPECTRUM\n##END="""
    data = read_bytes(tmp_path / "nmr.txt", text.encode())
    assert (data.values.tolist(), data.axis.positions.tolist(), data.axis.unit) == ([[2, 4, 6]], [20, 10, 0], "Hz")
