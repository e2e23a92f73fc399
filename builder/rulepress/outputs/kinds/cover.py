"""The two halves of a wrap-round cover. `publish` orders it once it knows how thick the book is."""

from dataclasses import dataclass

from rulepress.outputs.orders import Job, Order


@dataclass(frozen=True)
class CoverOrder(Order):
    pages: int
    """How many it wraps."""

    def make(self, job: Job) -> bytes:
        from rulepress.layout.book import Rulebook
        from rulepress.pdf.printing.printer import binding_for

        binding = binding_for(self.pages)
        return Rulebook(job.press(), self.setup.seed).cover_pdf(binding.spine, binding.spine_has_text)
