#include "impls/strings/pep393/pep393.h"

namespace strbench::pep393 {

bool String::Operations::starts_with(const String& text, const String& prefix,
                                     std::size_t position) {
  const Characters sought = prefix.characters();
  const std::size_t count = clamped_count(position, sought.length, text.length());
  if (count < sought.length) return false;
  if (count == 0) return true;
  // As CPython does, it tries the two ends before it compares the rest.
  const Characters part = text.characters().between(position, position + count);
  if (part[0] != sought[0] || part[count - 1] != sought[count - 1]) return false;
  return count <= 2 || order(part, sought) == 0;
}

std::size_t String::Operations::find_in(const String& text, const String& needle, std::size_t from,
                                        std::size_t to) {
  const std::size_t match =
      Needle(needle.characters(), text.kind()).first_in(range(text, from, to));
  return match == kNotFound ? match : from + match;
}

std::size_t String::Operations::rfind_in(const String& text, const String& needle, std::size_t from,
                                         std::size_t to) {
  const std::size_t match = Needle(needle.characters(), text.kind()).last_in(range(text, from, to));
  return match == kNotFound ? match : from + match;
}

std::size_t String::Operations::count_in(const String& text, const String& needle, std::size_t from,
                                         std::size_t to) {
  return Needle(needle.characters(), text.kind())
      .each_in(range(text, from, to), ops::kToEnd, [](std::size_t /*match*/) {});
}

// One pass finds the length and the kind, and a second fills the one allocation.
String String::Operations::join(const String& separator, ops::Parts<String> parts) {
  if (parts.size() == 1) return *parts[0];
  const Characters between = separator.characters();
  Kind widest = between.kind;
  std::size_t total = checked_product(between.length, parts.size() - 1, kMaxLength);
  for (const String* part : parts) {
    widest = std::max(widest, part->kind());
    total = checked_sum(total, part->length(), kMaxLength);
  }
  return make(widest, total, [&](char* out) {
    out = copy(parts[0]->characters(), widest, out);
    for (const String* part : parts.subspan(1)) {
      if (between.length > 0) out = copy(between, widest, out);
      out = copy(part->characters(), widest, out);
    }
  });
}

// As CPython does, it searches twice if the length changes, first to count the matches. It builds
// in the wider kind, and copies once more if what it removed was all that needed that kind.
String String::Operations::replace(const String& text, const String& old, const String& replacement,
                                   std::size_t most) {
  if (most == 0 || old.is(replacement)) return text;
  // CPython's other searches compare only widths, but this one tells Latin-1 from ASCII.
  if (text.kind() == Kind::kAscii && old.kind() == Kind::kLatin1) return text;
  const Characters source = text.characters();
  const Characters added = replacement.characters();
  const Needle sought(old.characters(), source.kind);
  const bool same_length = old.length() == added.length;
  std::size_t first = kNotFound;
  const std::size_t count = sought.each_in(
      source, same_length ? 1 : most, [&](std::size_t match) { first = std::min(first, match); });
  if (count == 0) return text;

  const Kind wider = std::max(source.kind, added.kind);
  const std::size_t total =
      source.length - count * old.length() + checked_product(count, added.length, kMaxLength);
  String result = make(wider, total, [&](char* out) {
    if (same_length) {
      copy(source, wider, out);
      sought.each_in(source.from(first), most, [&](std::size_t match) {
        copy(added, wider, out + ((first + match) << shift_of(wider)));
      });
      return;
    }
    std::size_t begin = 0;
    sought.each_in(source, count, [&](std::size_t match) {
      out = copy(added, wider, copy(source.between(begin, match), wider, out));
      begin = match + old.length();
    });
    copy(source.from(begin), wider, out);
  });
  const bool may_narrow = added.kind < old.kind() && old.kind() >= source.kind;
  if (may_narrow && narrowest(result.characters()) < result.kind()) return of(result.characters());
  return result;
}

String String::Operations::encode(const String& text) {
  if (text.kind() == Kind::kAscii) return from_binary(text.characters().storage());
  ByteBuffer utf8;
  text.write_utf8([&utf8](std::string_view chunk) { utf8.append(chunk); });
  return from_binary(utf8.view());
}

// A sole owner writes in place, as to a bytearray.
void String::Operations::set_byte(String& bytes, std::size_t position, std::uint8_t byte) {
  if (position >= bytes.length()) throw_out_of_range();
  if (bytes.kind() != Kind::kBytes || !bytes.object_->is_modifiable()) {
    bytes = make(Kind::kBytes, bytes.length(),
                 [&bytes](char* out) { copy(bytes.characters(), Kind::kBytes, out); });
  }
  bytes.object_->bytes()[position] = static_cast<char>(byte);
}

}  // namespace strbench::pep393
