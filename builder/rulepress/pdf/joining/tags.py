"""Hangs the tags of every unit under one Document."""

from pikepdf import Array, Dictionary, Name, Object, Pdf


class TagTree:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        self._document = pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name.Document, P=self._root, K=[]))
        self._parents: list[int | Object] = []
        self.next_key = 0
        """What the next unit's pages and annotations must add to their keys in the parent tree."""

    def add(self, unit: Pdf) -> None:
        """Its pages must have been copied already, so that its tags lead to the copies."""
        root = self.pdf.copy_foreign(unit.Root.StructTreeRoot)
        for element in root.K[0].K.as_list():
            element.P = self._document
            self._document.K.append(element)
        numbers = list(root.ParentTree.Nums.as_list())
        keys = [self.next_key + int(key) for key in numbers[::2]]
        for key, parents in zip(keys, numbers[1::2], strict=True):
            self._parents += [key, parents]
        self.next_key = max(keys) + 1

    def finish(self) -> None:
        if self._parents:
            self._root.K = Array([self._document])
            self._root.ParentTree = self.pdf.make_indirect(Dictionary(Nums=Array(self._parents)))
            self.pdf.Root.StructTreeRoot = self._root
