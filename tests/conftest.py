"""The real site, built strictly for a sub-path and served on a free port."""

import pytest

from tests.hosting import Host, build_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("site")) as host:
        build_site(host.folder, host.url)
        yield host
