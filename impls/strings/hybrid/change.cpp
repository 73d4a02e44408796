// The operations of general.h that change a string.
#include <algorithm>
#include <utility>

#include "impls/strings/hybrid/edit.h"
#include "impls/strings/hybrid/general.h"
#include "impls/strings/hybrid/kinds.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/rent.h"
#include "impls/strings/hybrid/tree.h"
#include "impls/strings/hybrid/window.h"
#include "impls/strings/shared/code_range.h"

namespace strbench::hybrid::general {
namespace {

// Returns the kind that the two will have when joined. If either may be broken UTF-8, a character
// may form across the join, so both are set to count bytes and the result is left unscanned.
Kind prepare_join(Piece& text, Piece& added) {
  if (text.kind() == Kind::kText && added.kind() == Kind::kText) return Kind::kText;
  if (joined_encoding(text, added) == Encoding::kBinary) {
    // If `text` is unscanned or not ASCII, the result is the same, whatever is added. Otherwise
    // `text` is ASCII, and a short `added` is scanned so that the code range stays known.
    if (text.kind() == Kind::kBinary || text.kind() == Kind::kBinaryHigh) return text.kind();
    if (added.kind() == Kind::kBinary && !added.is_inline()) return Kind::kBinary;
    return added.code_range() == CodeRange::kAscii ? Kind::kBinaryAscii : Kind::kBinaryHigh;
  }
  if (text.kind() != Kind::kUnchecked && !is_broken(text) && !is_broken(added)) return Kind::kText;
  text.store_as_bytes(Kind::kUnchecked);
  added.store_as_bytes(Kind::kUnchecked);
  return Kind::kUnchecked;
}

// Runs an edit, and gives the result its kind. An edit that throws half way could leave a tree
// whose sizes do not add up, so the string is then emptied.
template <typename Edit>
void apply(Piece& text, Kind kind, const Limits& limits, Edit edit) {
  try {
    edit();
    if (text.size() < limits.small) text.flatten();
  } catch (...) {
    text = {};
    throw;
  }
  if (text.kind() != kind || kind != Kind::kText) text.set_kind(kind);
}

[[gnu::noinline]] void append_any(Piece& text, const Piece& tail, const Limits& limits) {
  text.settle_encoded();
  tail.settle_encoded();
  // Scanning a head that is the shorter part may save a scan of the whole. The tail is scanned
  // before it is copied, so that the caller's string is not scanned again later.
  if (text.size() <= tail.size()) text.settle();
  if (text.kind() == Kind::kText) tail.settle();
  Piece added = tail;
  const Kind kind = prepare_join(text, added);
  std::size_t rent = std::max(rent_to_pass_on(text), rent_to_pass_on(added));
  // A flat string with one owner would have taken a short tail in its spare room.
  if (!text.is_contiguous() && text.unique() && added.size() < limits.small) rent += kStepBytes;
  const bool appended = kMostPinned * added.size() <= text.size();
  apply(text, kind, limits, [&] { extend(text, std::move(added), limits); });
  pass_on(text, rent, appended);
}

// Replaces characters by appending the three parts, which copies only short ones.
void replace_by_sum(Piece& text, std::size_t position, std::size_t count, const Piece& insert,
                    const Limits& limits) {
  const auto [from, to] = span_of(text, position, count, limits);
  Piece rest = slice(text, to, text.extent(), limits);
  text = slice(text, {}, from, limits);
  extend(text, Piece(insert), limits);
  extend(text, std::move(rest), limits);
}

// The old value lives on, perhaps as one of many versions, so as little as may be is copied.
void replace_in_shared(Piece& text, std::size_t position, std::size_t count, const Piece& insert,
                       const Limits& limits) {
  if (insert.size() >= limits.small || (!is_node(text) && text.size() > limits.copy)) {
    replace_by_sum(text, position, count, insert, limits);
    return;
  }
  Limits tight = limits;
  tight.leaf = limits.copy;
  replace(text, position, count, insert, tight);
}

void edit(Piece& text, Kind kind, std::size_t position, std::size_t count, const Piece& insert,
          const Limits& limits) {
  const std::size_t size = text.size();
  const std::size_t after = text.length() - position - count;
  const bool shared = text.is_inline() || !text.unique();
  const std::size_t rent = text.is_contiguous() || shared ? 0 : text.rent();
  const std::size_t inserted_rent = rent_to_pass_on(insert);
  apply(text, kind, limits, [&] {
    if (count == text.length()) {
      text = insert;
    } else if (shared) {
      replace_in_shared(text, position, count, insert, limits);
    } else if (is_sum(text) && insert.size() > limits.copy) {
      replace_by_sum(text, position, count, insert, limits);
    } else {
      if (size <= limits.leaf) text.flatten();
      replace(text, position, count, insert, limits);
    }
  });
  if (text.is_contiguous() || !text.unique()) return;

  // Rent is what laziness has cost, less what it has saved. A flat string would have been copied
  // whole if it were shared, and would otherwise have taken the insert and moved what follows it.
  const bool resized = text.size() != size;
  const std::size_t saved = insert.size() + (resized ? after : 0);
  const std::size_t own_cost = resized ? 2 * kCutBytes : kEditBytes;
  const std::size_t cost = shared ? 0 : own_cost;
  const std::size_t left = rent - std::min(rent, saved - std::min(saved, cost));
  text.set_rent(std::min(std::max(left, inserted_rent), text.size()));
  lazy_of(text).appended = resized && after <= limits.leaf;
  // A rope keeps several nodes for each edit, so fewer of them justify a copy.
  if (cost > saved) charge(text, cost - saved, kLeastUses / 2);
}

[[gnu::noinline]] void splice_any(Piece& text, std::size_t position, std::size_t count,
                                  const Piece& insert, const Limits& limits) {
  text.settle();
  insert.settle_encoded();
  count = clamped_count(position, count, text.length());
  if (text.size() + insert.size() > kMaxSize) {
    const std::size_t removed = substring(text, position, count, limits).size();
    checked_sum(text.size() - removed, insert.size(), kMaxSize);
  }
  if (is_broken(text) || is_broken(insert)) {
    const std::string_view removed = characters_of(text).substring(position, count);
    position = removed.data() - text.data();
    count = removed.size();
  }
  Piece added = insert;
  const Kind kind = kind_of_part(prepare_join(text, added));
  edit(text, kind, position, count, added, limits);
}

}  // namespace

void force_encoding(Piece& text, Encoding encoding) {
  const Kind kind = text.kind();
  if (encoding == Encoding::kUtf8) {
    const bool valid = kind == Kind::kBinaryAscii || kind == Kind::kEncoded;
    text.set_kind(valid ? Kind::kText : Kind::kUnchecked);
  } else if (kind == Kind::kUnchecked) {
    text.set_kind(Kind::kBinary);
  } else if (text.code_range() == CodeRange::kAscii) {
    text.set_kind(Kind::kBinaryAscii);
  } else if (text.is_contiguous()) {
    text.store_as_bytes(Kind::kBinaryHigh);
  } else {
    text.set_kind(Kind::kEncoded);
  }
}

void append(Piece& text, const Piece& tail, const Limits& limits) {
  checked_sum(text.size(), tail.size(), kMaxSize);
  if (!text.is_contiguous_text() || !tail.is_contiguous_text() ||
      !extend_by_copy(text, tail, limits)) {
    append_any(text, tail, limits);
  }
}

void splice(Piece& text, std::size_t position, std::size_t count, const Piece& insert,
            const Limits& limits) {
  const bool keystroke = text.kind() == Kind::kText && insert.is(Form::kInline, Kind::kText) &&
                         position <= text.length() && count <= text.length() - position &&
                         text.size() <= kMaxSize - kInlineBytes;
  if (!keystroke || !replace_in_leaf(text, position, count, insert, limits)) {
    splice_any(text, position, count, insert, limits);
  }
}

void set_byte(Piece& text, std::size_t offset, std::uint8_t byte, const Limits& limits) {
  text.settle_encoded();
  const bool ascii_for_ascii = (byte_at(text, offset) | byte) < 0x80;
  if (!ascii_for_ascii) {
    text.store_as_bytes(text.encoding() == Encoding::kBinary ? Kind::kBinary : Kind::kUnchecked);
  }
  const char written = static_cast<char>(byte);
  if (!text.is_inline()) {
    if (!make_writable(text)) {
      if (text.size() > limits.copy && text.is_single_byte() && text.kind() != Kind::kBroken) {
        edit(text, text.kind(), offset, 1, Piece::copy_of({&written, 1}, 1), limits);
        return;
      }
      text.rehouse();
    }
    text.buffer().drop_caches();
    text.changed_to(text.extent());
  }
  text.data()[offset] = written;
}

// The first handle on a tree or a range gets a copy of its own, so that the others pay nothing.
// From the second, they share one.
void detach(Piece& text) {
  if (is_node(text) && !text.unique()) {
    Node& node = node_of(text);
    // A tree that is being appended to is better flattened, since later versions share its room.
    if (!node.flat && node.detached == 0 && node.appended == 0) {
      node.detached = 1;
      text.rehouse();
    }
  }
  text.flatten();
  if (text.is_inline() || text.size() == text.buffer().used) return;
  if (text.unique()) {
    text.rehouse();
    return;
  }
  const Ref<Buffer> larger = Ref<Buffer>::share(&text.buffer());
  Notes::Range& range = larger->noted().about(text.offset(), text.size());
  if (range.copy) {
    text.move_to(range.copy);
    return;
  }
  text.rehouse();
  // A copy keeps none of its own, or a buffer could hold a chain of them that no string uses.
  if (std::exchange(range.detached, true) && !larger->notes->is_copy) {
    range.copy = Ref<Buffer>::share(&text.buffer());
    range.copy->noted().is_copy = true;
  }
}

}  // namespace strbench::hybrid::general
