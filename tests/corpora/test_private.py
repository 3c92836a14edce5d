from alignment.trees.parsing import ParseCache
from corpora.atomic import atomic_write
from corpora.private import private_folder


def mode(path):
    return path.stat().st_mode & 0o777


def test_new_folders_are_the_owners_alone_and_an_old_one_keeps_its_mode(tmp_path):
    tmp_path.chmod(0o755)

    folder = private_folder(tmp_path / "a" / "b")

    assert [mode(folder), mode(folder.parent), mode(tmp_path)] == [0o700, 0o700, 0o755]


def test_a_parse_cache_is_the_owners_alone(tmp_path):
    ParseCache(tmp_path / "parses").put([("猫", "cat")], [b"trees"])

    assert [mode(path) for path in sorted(tmp_path.rglob("*"))] == [0o700, 0o700, 0o600]


def test_a_new_output_gets_the_mode_asked_for_and_a_replaced_one_keeps_its_own(tmp_path):
    with atomic_write(path := tmp_path / "out", 0o600):
        assert [mode(each) for each in tmp_path.iterdir()] == [0o600]
    path.chmod(0o640)

    with atomic_write(path, 0o600):
        pass
    assert mode(path) == 0o640
