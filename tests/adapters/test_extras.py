import importlib
import sys

import pytest

from gameengines import adapters


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo", "pettingzoo.utils"), ("openspiel", "pyspiel")])
def test_a_missing_framework_gives_the_command_that_installs_it(monkeypatch, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, f"gameengines.adapters.{extra}", raising=False)
    monkeypatch.delitem(vars(adapters), extra, raising=False)
    importlib.reload(adapters)
    with pytest.raises(ImportError, match=rf"pip install .*\[{extra}\]"):
        getattr(adapters, extra)
