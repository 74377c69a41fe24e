"""RFC 6962 trees: a root in logarithmic memory, and the checks of both kinds of proof."""

from collections.abc import Iterable, Sequence
from hashlib import sha256


def leaf(data: bytes) -> bytes:
    return sha256(b"\0" + data).digest()


def node(left: bytes, right: bytes) -> bytes:
    return sha256(b"\1" + left + right).digest()


class Tree:
    """A growing tree that keeps only the roots of its complete subtrees, largest first."""

    def __init__(self, size: int = 0, peaks: Iterable[bytes] = ()):
        self.size = size
        self.peaks = list(peaks)

    def append(self, leaf_hash: bytes) -> None:
        carry = self.size
        while carry & 1:
            leaf_hash = node(self.peaks.pop(), leaf_hash)
            carry >>= 1
        self.peaks.append(leaf_hash)
        self.size += 1

    @property
    def root(self) -> bytes:
        if not self.peaks:
            return sha256().digest()
        *others, top = self.peaks
        for peak in reversed(others):
            top = node(peak, top)
        return top


def root(leaf_hashes: Iterable[bytes]) -> bytes:
    tree = Tree()
    for leaf_hash in leaf_hashes:
        tree.append(leaf_hash)
    return tree.root


def includes(index: int, size: int, leaf_hash: bytes, path: Sequence[bytes], tree_root: bytes) -> bool:
    """Whether an audit path leads from the leaf at this index to the root."""
    if not 0 <= index < size:
        return False
    climbed = _climb(leaf_hash, index, size - 1, path)
    return climbed is not None and climbed[1] == tree_root


def extends(old_size: int, old_root: bytes, size: int, tree_root: bytes, path: Sequence[bytes]) -> bool:
    """Whether a consistency path shows that the tree begins with the old one."""
    if not 0 < old_size < size:
        return 0 < old_size == size and old_root == tree_root and not path
    # The climb starts from the old tree's last complete subtree, which the path omits when it is the whole old tree.
    width = old_size & -old_size
    hashes = [old_root, *path] if width == old_size else path
    if not hashes:
        return False
    return _climb(hashes[0], old_size // width - 1, (size - 1) // width, hashes[1:]) == (old_root, tree_root)


def _climb(start: bytes, index: int, last: int, path: Sequence[bytes]) -> tuple[bytes, bytes] | None:
    """The roots of the tree that ends with this node and of the whole tree; None if the path has the wrong shape."""
    on_the_left = []
    while last:
        if index ^ 1 <= last:
            on_the_left.append(index & 1)
        index >>= 1
        last >>= 1
    if len(path) != len(on_the_left) or any(len(hashed) != 32 for hashed in (start, *path)):
        return None
    prefix = whole = start
    for sibling, left in zip(path, on_the_left, strict=True):
        prefix, whole = (node(sibling, prefix), node(sibling, whole)) if left else (prefix, node(whole, sibling))
    return prefix, whole
