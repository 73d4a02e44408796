#include "impls/strings/hybrid/piece.h"

#include <algorithm>
#include <utility>

#include "impls/strings/hybrid/lazy.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/rent.h"
#include "impls/strings/hybrid/window.h"
#include "impls/strings/shared/encoded_view.h"
#include "impls/strings/shared/fill_repeated.h"

namespace strbench::hybrid {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
char* copy_repeated(const Piece& period, char* out, std::size_t offset, std::size_t count) {
  const std::size_t size = period.size();
  if (offset >= size) offset %= size;
  const std::size_t head = std::min(count, size - offset);
  out = period.copy_to(out, offset, head);
  count -= head;
  if (count <= size) return count == 0 ? out : period.copy_to(out, 0, count);

  const std::string_view first(out, period.copy_to(out));
  const std::size_t tail = count % size;
  if (count - tail > size) fill_repeated(first, out + size, count - tail - size);
  first.copy(out + count - tail, tail);
  return out + count;
}

// For a contiguous piece, false may mean that it has to be scanned. The result of a scan stays in
// one handle, so a long piece that has copies is surveyed, which serves them too.
bool is_known_ascii(const Piece& piece) {
  charge_pass(piece);
  if (piece.is_contiguous()) {
    return piece.size() > kCutBytes && !piece.unique() &&
           piece.buffer().greatest_before(piece.offset() + piece.size()) < 0x80;
  }
  bool ascii = true;
  for_each_chunk(piece, [&ascii](std::string_view chunk) {
    ascii = ascii && kernels().is_ascii(&chunk.front(), chunk.size());
  });
  return ascii;
}

}  // namespace

void Buffer::destroy(Buffer* buffer) {
  if (buffer->has_windows() && is_kept_by_windows(*buffer)) return;
  buffer->~Buffer();
  ::operator delete(buffer);
}

void Piece::destroy(Form form, Block* block) {
  if (form == Form::kFlat) {
    Buffer::destroy(static_cast<Buffer*>(block));
  } else if (form == Form::kNode) {
    Node::destroy(static_cast<Node*>(block));
  } else if (form == Form::kRepeat) {
    delete static_cast<Repeat*>(block);
  } else {
    delete static_cast<Window*>(block);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
char* Piece::gather(char* out, std::size_t offset, std::size_t count) const {
  if (!is_node(*this)) return copy_repeated(period_of(*this), out, offset, count);
  for (const Piece& child : node_of(*this).children) {
    if (count == 0) break;
    const std::size_t skipped = std::min(offset, child.size());
    const std::size_t taken = std::min(count, child.size() - skipped);
    if (taken > 0) out = child.copy_to(out, skipped, taken);
    offset -= skipped;
    count -= taken;
  }
  return out;
}

std::size_t Piece::rent() const { return lazy_of(*this).rent; }

void Piece::set_rent(std::size_t bytes) const { lazy_of(*this).rent = bytes; }

void Piece::move_to(Piece&& equal) const {
  equal.set_kind(kind());
  if (!equal.is_inline()) equal.cache_hash(cached_hash());
  replace(equal.take());
}

void Piece::rehouse() const {
  Piece own = blank(extent(), size());
  copy_to(own.data());
  move_to(std::move(own));
}

void Piece::flatten_lazy() const {
  Lazy& lazy = lazy_of(*this);
  if (lazy.hash != 0) cache_hash(lazy.hash);
  if (lazy.flat) {
    move_to(lazy.flat);
    return;
  }
  Piece own = blank(extent(), lazy.appended ? std::min(size() + size() / 2, kMaxSize) : size());
  copy_to(own.data());
  if (!own.is_inline()) {
    own.buffer().growing = lazy.appended;
    if (!unique()) {
      lazy.flat = Ref<Buffer>::share(&own.buffer());
      if (is_sum(*this)) node_of(*this).forward_to(Piece(own));
    }
  }
  move_to(std::move(own));
}

void Piece::store_as_bytes(Kind kind) const {
  if (!is_single_byte()) flatten();
  fields_.set_extent(Point::of(size(), size()));
  set_kind(kind);
}

void Piece::find_length() const {
  if (kind() == Kind::kEncoded) {
    store_as_bytes(Kind::kBinaryHigh);
  } else {
    scanned_range();
  }
}

CodeRange Piece::scanned_range() const {
  if (kind() == Kind::kBroken) return CodeRange::kBroken;
  if (kind() == Kind::kBinaryAscii) return CodeRange::kAscii;
  if (kind() == Kind::kBinaryHigh || kind() == Kind::kEncoded) return CodeRange::kValid;

  // Only the leaves of text that is not ASCII need lengths, and so have to be made anew.
  const bool ascii = is_known_ascii(*this);
  if (!ascii && kind() != Kind::kBinary) flatten();
  const auto [range, characters] =
      is_contiguous() && !ascii ? measure(view(), encoding())
                                : Measure{ascii ? CodeRange::kAscii : CodeRange::kValid, size()};
  fields_.set_extent(Point::of(size(), characters));
  if (kind() == Kind::kBinary) {
    set_kind(range == CodeRange::kAscii ? Kind::kBinaryAscii : Kind::kBinaryHigh);
  } else {
    set_kind(range == CodeRange::kBroken ? Kind::kBroken : Kind::kText);
  }
  return range;
}

}  // namespace strbench::hybrid
