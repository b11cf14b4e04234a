import re
from pathlib import Path


def test_the_code_of_the_page_runs(tmp_path, monkeypatch):
    page = Path(__file__).parents[2] / "docs" / "python.md"
    blocks = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    assert len(blocks) > 5
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks), {})
