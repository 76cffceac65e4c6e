from tests.build.own import project  # noqa: F401
