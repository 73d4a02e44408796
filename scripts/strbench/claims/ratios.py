"""The ratios that the claims are about, on which a model is set beside a real runtime.

Times in nanoseconds cannot agree, since a model has no interpreter or collector. Ratios can.
"""

from dataclasses import dataclass

# Stands for each model of the workload's family in turn.
ANY_MODEL = "model"


@dataclass(frozen=True)
class Ratio:
    label: str
    group: str
    formula: str
    # A ratio between two contenders is listed under this one, and needs a runtime for each model.
    model: str = ANY_MODEL


def _against(label: str, group: str, changes: str, figure: str = "ns") -> Ratio:
    return Ratio(label, group, f"{figure}('{ANY_MODEL}') / {figure}('{ANY_MODEL}', {changes})")


def _between(label: str, group: str, other: str, model: str, figure: str = "ns") -> Ratio:
    formula = f"{figure}('{other}') / {figure}('{model}')"
    return Ratio(f"{label}, {other} / {model}", group, formula, model)


_PAGE = "erb.concat size=1000 text=ascii"
_LINKS = "slice.retain detach=0 page=decoded size=32768 text=cyrillic"
_LOG = "log.message text=cyrillic"
_HELD = "retained_bytes"

RATIOS = (
    _against("page, concat / append", _PAGE, "workload='erb.append'"),
    _against("request, non-ASCII / mean", "erb.requests rare=100 text=cyrillic", "rare=3"),
    _against("ASCII length, long / short", "length size=4096 text=ascii", "size=4"),
    _against("length, CJK / ASCII", "length size=4096 text=cjk", "text='ascii'"),
    _against("length of s * 100, CJK / ASCII", "length.repeat size=100 text=cjk", "text='ascii'"),
    _against("equals, narrow / mixed", "equals pair=narrow-narrow size=4096", "pair='narrow-wide'"),
    _against("equals, wide / narrow", "equals pair=wide-wide size=4096", "pair='narrow-narrow'"),
    _against("log line, Cyrillic / ASCII", _LOG, "text='ascii'"),
    _against("log line's bytes, Cyrillic / ASCII", _LOG, "text='ascii'", "allocated_bytes"),
    _against("footprint, CJK / Latin-1", "footprint size=4096 text=cjk", "text='latin1'", _HELD),
    _against("substring loop, read / unread", "substring.sum read=1 size=400", "read=0"),
    _against("bytes held, slices / scrubbed", f"{_LINKS} link=60", "detach=1", _HELD),
    _against("bytes held, slices of 13 / 12", f"{_LINKS} link=13", "link=12", _HELD),
    _between("page by concat", _PAGE, "flat", "rope"),
    _between("footprint", "footprint size=4096 text=latin1", "utf16", "compact", _HELD),
    _between("equals", "equals pair=narrow-narrow size=4096", "utf16", "compact"),
    _between("substring loop at 400", "substring.sum read=0 size=400", "std", "cons"),
    _between("substring loop at 1,500", "substring.sum read=0 size=1500", "std", "cons"),
    _against("write / read", "ivar.write objects=1", "workload='ivar.read'"),
    _against("read / bare loop", "ivar.read objects=1", "workload='ivar.loop', turns=4096"),
    *(
        _between(access, f"ivar.{access} objects=1", slower, faster)
        for access in ("read", "write")
        for slower, faster in (("table", "yarv"), ("yarv", "jruby"), ("jruby", "shape"))
    ),
)
