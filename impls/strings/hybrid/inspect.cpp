#include "impls/strings/hybrid/inspect.h"

#include <span>
#include <string>
#include <unordered_set>
#include <utility>

#include "impls/strings/hybrid/lazy.h"
#include "impls/strings/hybrid/scan.h"
#include "impls/strings/hybrid/window.h"
#include "impls/strings/shared/code_range.h"
#include "impls/strings/shared/encoded_view.h"

namespace strbench::hybrid {
namespace {

std::string bytes_of(const Piece& piece) {
  std::string bytes(piece.size(), '\0');
  piece.copy_to(bytes.data());
  return bytes;
}

// `kind` is that of the whole string, since the kind stored in a child is not kept up to date.
Measure measure_part(const Piece& part, Kind kind) {
  if (kind == Kind::kText || kind == Kind::kBinaryAscii) {
    return {part.is_single_byte() ? CodeRange::kAscii : CodeRange::kValid, part.length()};
  }
  return measure(bytes_of(part), kind >= Kind::kBinary ? Encoding::kBinary : Encoding::kUtf8);
}

void describe_notes(const Notes& notes, std::size_t depth, Outline& outline) {
  const auto add = [&](const char* kind, const void* block) {
    outline.add({depth, kind, "utf-8", notes.index.length(), block});
  };
  add("notes", &notes);
  if (notes.index.runs_block() != nullptr) add("index runs", notes.index.runs_block());
  if (notes.index.rows_block() != nullptr) add("index rows", notes.index.rows_block());
  if (Mirror* mirror = notes.mirror.get()) {
    const std::size_t length = kernels().count_utf16(mirror->units(), mirror->size);
    outline.add({depth, "mirror", "utf-16", length, mirror});
  }
}

// The flat piece that the handles on a lazy block will become.
Piece flattened(const Piece& lazy) {
  return Piece::adopt(Form::kFlat, Ref(lazy_of(lazy).flat).leak(), lazy.extent());
}

// Its kind in an outline, and the detail.
std::pair<const char*, std::string> name_of_lazy(const Piece& lazy) {
  if (is_sum(lazy)) return {"sum", ""};
  if (is_node(lazy)) return {"node", "height " + std::to_string(height_of(lazy))};
  if (lazy.form() == Form::kWindow) return {"window", ""};
  return {"repeat", std::to_string(lazy.size() / period_of(lazy).size()) + " times"};
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
void describe_part(const Piece& piece, const Piece& whole, std::size_t depth, Outline& outline) {
  const auto [range, length] = measure_part(piece, whole.kind());
  const auto add = [&, width = width_name(whole.encoding(), range), characters = length](
                       const char* kind, std::string detail) {
    return outline.add({depth, kind, std::string(width), characters,
                        piece.is_inline() ? nullptr : piece.block(), std::move(detail)});
  };
  if (piece.is_inline()) {
    add("inline", "");
  } else if (piece.is_contiguous()) {
    Buffer& buffer = piece.buffer();
    const bool sliced = piece.size() < buffer.used;
    const std::string offset = sliced ? "offset " + std::to_string(piece.offset()) + ", " : "";
    const std::string detail = offset + "capacity " + std::to_string(buffer.capacity);
    if (add(sliced ? "slice" : "buffer", detail) && buffer.notes != nullptr) {
      describe_notes(*buffer.notes, depth + 1, outline);
    }
  } else {
    const auto [kind, detail] = name_of_lazy(piece);
    if (!add(kind, detail)) return;
    const std::span<const Piece> parts = is_node(piece)
                                             ? std::span<const Piece>(node_of(piece).children)
                                             : std::span(&period_of(piece), 1);
    for (const Piece& part : parts) describe_part(part, whole, depth + 1, outline);
    if (lazy_of(piece).flat) describe_part(flattened(piece), whole, depth + 1, outline);
  }
}

class Checker {
 public:
  Checker(Kind kind, const Limits& limits) : kind_(kind), limits_(limits) {}

  // NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
  void check(const Piece& piece) {
    if (piece.is_contiguous()) {
      check_contiguous(piece);
      require_invariant(piece.is_inline() || piece.size() * kMostPinned >= piece.buffer().capacity,
                        "a piece shows a quarter of what it pins");
      return;
    }
    require_invariant(piece.direct() == 0, "nothing is read directly from a lazy piece");
    // A shared block is checked only once, since a string doubled n times has 2^n paths.
    if (!piece.unique() && !seen_.insert(piece.block()).second) return;
    const Lazy& lazy = lazy_of(piece);
    require_invariant(lazy.hash == 0 || lazy.hash == hash_of(bytes_of(piece)),
                      "a shared hash is true");
    require_invariant(!lazy.flat || flattened(piece).view() == bytes_of(piece),
                      "a shared flat copy is true");
    if (is_node(piece)) {
      check_node(piece);
    } else if (piece.form() == Form::kWindow) {
      require_invariant(
          period_of(piece).form() == Form::kFlat && period_of(piece).extent() == piece.extent(),
          "a window shows one flat piece");
      check_contiguous(period_of(piece));
    } else {
      const Piece& period = period_of(piece);
      require_invariant(!period.empty() && piece.size() / period.size() > 1 &&
                            piece.extent() == period.extent() * (piece.size() / period.size()),
                        "a repeat has two or more whole periods");
      check(period);
    }
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
  void check_node(const Piece& piece) {
    Node& node = node_of(piece);
    const std::size_t count = node.children.size();
    require_invariant(
        is_sum(piece) ? count == 1 || count == 2 : count >= 2 && count <= limits_.fan_out,
        "a sum has one or two children, and a B-tree's node up to its fan-out");
    require_invariant(node.height <= kMaxHeight && node.slack <= limits_.slack,
                      "a tree's height is bounded");
    Point total;
    for (const Piece& child : node.children) {
      require_invariant(!child.empty(), "no child is empty");
      if (is_sum(piece)) {
        require_invariant(slack_of(child) <= node.slack, "a sum's slack covers its children's");
      } else {
        require_invariant(!is_sum(child) && height_of(child) + 1 == node.height,
                          "all leaves of a B-tree lie at one depth");
      }
      total = total + child.extent();
      check(child);
    }
    require_invariant(total == piece.extent(), "a node's size and length are its children's");
  }

  void check_contiguous(const Piece& piece) {
    require_invariant(piece.is_inline() == (piece.size() <= kInlineBytes),
                      "whatever fits a handle is inline");
    if (piece.is_inline()) {
      require_invariant(piece.words() == load_short(piece.data(), piece.size()),
                        "zeros follow inline bytes");
    } else {
      check_flat(piece);
    }

    if (kind_ == Kind::kText || kind_ == Kind::kEncoded || kind_ == Kind::kBroken) {
      const auto [range, length] = measure(piece.view(), Encoding::kUtf8);
      require_invariant((range == CodeRange::kBroken) == (kind_ == Kind::kBroken),
                        "the kind says whether UTF-8 is valid");
      require_invariant(length == piece.length(), "the length is true");
    } else {
      require_invariant(piece.is_single_byte(), "bytes count as one character each");
    }
  }

  void check_flat(const Piece& flat) {
    Buffer& buffer = flat.buffer();
    require_invariant(flat.offset() + flat.size() <= buffer.used && buffer.used <= buffer.capacity,
                      "a piece lies below its buffer's mark");
    require_invariant(!flat.knows_origin() ||
                          flat.origin() == kernels().count_utf8(buffer.bytes(), flat.offset()),
                      "the origin is true");
    require_invariant(flat.direct() <= flat.size() &&
                          (flat.is_single_byte() || kernels().is_ascii(flat.data(), flat.direct())),
                      "what is read directly is one byte a character");
    if (buffer.has_caches() && seen_.insert(&buffer).second) check_caches(buffer);
  }

  static void check_caches(Buffer& buffer) {
    const std::string_view bytes(buffer.bytes(), buffer.used);
    const auto is_true = [bytes](Point place) {
      return place.bytes <= bytes.size() &&
             kernels().count_utf8(&bytes.front(), place.bytes) == place.chars;
    };
    require_invariant(is_true(buffer.cursor), "the cursor is true");
    if (buffer.notes == nullptr) return;

    const Notes& notes = *buffer.notes;
    require_invariant(is_true(notes.index.end()), "the index ends at a true place");
    for (std::size_t offset = 0, position = 0; position < notes.index.length(); ++offset) {
      if (utf8::is_continuation(bytes[offset])) continue;
      const Point mark = notes.index.mark_before_character(position);
      require_invariant(
          (mark.chars != position || mark.bytes == offset) &&
              (!notes.index.has_row_for(position) || notes.index.offset(position) == offset),
          "the index is true");
      ++position;
    }
    const Notes::Range& range = notes.range;
    const std::string_view ranged = bytes.substr(range.offset, range.size);
    require_invariant(range.hash == 0 || range.hash == hash_of(ranged), "a shared hash is true");
    require_invariant(!range.copy || ranged == std::string_view(range.copy->bytes(), range.size),
                      "a shared flat copy is true");
    require_invariant(notes.surveyed <= bytes.size() &&
                          kernels().max_byte(&bytes.front(), notes.surveyed) <= notes.greatest,
                      "the survey is true");
    std::size_t shown = 0;
    for (const Window* window = notes.windows; window != nullptr; window = window->next) {
      shown += window->period.size();
    }
    require_invariant(shown == notes.shown, "a buffer knows what its windows show");
    if (Mirror* mirror = notes.mirror.get()) {
      std::string encoded(3 * std::size_t{mirror->size}, '\0');
      encoded.resize(kernels().utf16_to_utf8(mirror->units(), mirror->size, encoded.data()));
      require_invariant(encoded == bytes.substr(0, mirror->bytes), "the mirror is true");
    }
  }

  Kind kind_;
  const Limits& limits_;
  std::unordered_set<const Block*> seen_;
};

}  // namespace

void describe_piece(const Piece& text, Outline& outline) { describe_part(text, text, 0, outline); }

void check_piece(const Piece& text, const Limits& limits) {
  const Kind kind = text.kind();
  require_invariant(text.is_contiguous() || (text.size() >= limits.small && kind != Kind::kBroken),
                    "small strings and broken ones are contiguous");
  Checker(kind, limits).check(text);

  if (kind == Kind::kBinaryAscii || kind == Kind::kBinaryHigh) {
    const bool ascii = measure(bytes_of(text), Encoding::kBinary).range == CodeRange::kAscii;
    require_invariant(ascii == (kind == Kind::kBinaryAscii), "the kind says whether it is ASCII");
  }
  if (text.is_inline()) return;
  require_invariant(text.direct() == 0 || (kind != Kind::kUnchecked && kind != Kind::kBroken),
                    "nothing is read directly from text that may be broken");
  require_invariant(text.cached_hash() == 0 || text.cached_hash() == hash_of(bytes_of(text)),
                    "a cached hash is true");
}

}  // namespace strbench::hybrid
