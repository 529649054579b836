"""The exceptions. Their messages are those of the command line."""


class Error(Exception):
    """Any error of graphgames. An exception in your own game or strategy is raised as itself instead."""


class UsageError(Error, ValueError):
    """A request that is wrong whatever the graph: an unknown name, a bad argument, a foreign journal."""


class GraphError(Error, ValueError):
    """Input that is no graph, or a graph or a move that a game refuses."""


class LimitError(Error, ValueError):
    """Input past a stated limit."""


class FileError(Error, OSError):
    """A file or a program could not be read, written or run."""


class CertificateError(Error, ValueError):
    """A certificate does not prove what it states, or is not about what was meant."""
