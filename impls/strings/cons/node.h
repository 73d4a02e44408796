// The heap objects behind `cons`, each as large as V8's. cons.h has the overview.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "impls/strings/outline.h"
#include "impls/strings/shared/ref_count.h"
#include "impls/strings/shared/units/run.h"

namespace strbench::v8 {

using units::Coder;
using units::Format;
using units::Run;

// String::kMaxLength. All of V8's limits count units.
inline constexpr std::size_t kMaxSize = (1 << 29) - 24;
// ConsString::kMinLength and SlicedString::kMinLength: anything shorter is copied.
inline constexpr std::size_t kMinLazySize = 13;
// From this size Node.js keeps a decoded string outside the collected heap.
inline constexpr std::size_t kMinExternalSize = 0xFBEE9;

enum class Kind : std::uint8_t { kSequential, kSliced, kExternal, kCons };

// The header of every string. Its first eight bytes take the place of V8's pointer to a map, the
// type descriptor that tells a string's kind, its width and whether it is internalized.
struct Node {
  static constexpr std::uint32_t kNoHash = 0;
  static constexpr std::uint8_t kNoTable = 0;

  constexpr Node(Kind node_kind, Format format)
      : kind(node_kind),
        coder(format.coder),
        pairs(format.pairs),
        size(static_cast<std::uint32_t>(format.size)) {}

  // Frees the node and all that only it holds, with neither recursion nor allocation.
  static void destroy(Node* node);

  Format format() const { return {size, coder, pairs}; }

  PlainCount count;
  Kind kind;
  Coder coder;
  bool pairs;
  std::uint8_t table = kNoTable;  // The string table that it is internalized in.
  std::uint32_t hash = kNoHash;
  std::uint32_t size;
};

// The units follow the header.
struct Sequential : Node {
  static Sequential* make(Format format) {
    // V8 aligns objects to 8 bytes.
    const std::size_t padded = (units::bytes_of(format.size, format.coder) + 7) & ~std::size_t{7};
    return new (::operator new(sizeof(Sequential) + padded))
        Sequential{{Kind::kSequential, format}};
  }

  char* bytes() { return reinterpret_cast<char*>(this + 1); }
  const char* bytes() const { return reinterpret_cast<const char*>(this + 1); }
};

// The units lie outside V8's heap, in a resource that the host program, such as Node.js, provides.
struct External : Node {
  std::unique_ptr<char[]> resource;
  const char* bytes;  // V8 caches this, to spare a virtual call on the resource.
};

struct Sliced : Node {
  Node* parent;        // Sequential or external; owned.
  std::size_t offset;  // In units.
};

// A concat, which holds a reference to each side. Once it is flattened, `first` is a sequential
// string with all the units, and `second` is null.
struct Cons : Node {
  Node* first;
  Node* second;
};

static_assert(sizeof(Sequential) == 16 && sizeof(External) == 32 && sizeof(Sliced) == 32 &&
                  sizeof(Cons) == 32,
              "as in V8 without pointer compression");

// A preallocated string, which V8 calls a root: the empty one, or one of a single Latin-1 unit. The
// count of 1 that it starts with is never released, so it is never freed.
struct Root {
  Sequential node;
  std::array<char, 8> bytes;
};
extern Root empty_string;
extern std::array<Root, 256> single_character_strings;

// Whether it is a slice, or a cons that has not been flattened.
inline bool is_indirect(const Node& node) {
  return node.kind == Kind::kSliced ||
         (node.kind == Kind::kCons && static_cast<const Cons&>(node).second != nullptr);
}

// The units of any node but a cons.
inline Run run_of(const Node& node) {
  const auto storage = [](const Node& direct) {
    return direct.kind == Kind::kSequential ? static_cast<const Sequential&>(direct).bytes()
                                            : static_cast<const External&>(direct).bytes;
  };
  if (node.kind != Kind::kSliced) return {storage(node), node.size, node.coder, node.pairs};
  const auto& slice = static_cast<const Sliced&>(node);
  return {storage(*slice.parent) + units::bytes_of(slice.offset, node.coder), node.size, node.coder,
          node.pairs};
}

// A new sequential string of the run's text, or the root that has it.
inline Ref<Node> copy_of(Run run, Coder coder) {
  if (run.size == 0) return Ref<Node>::share(&empty_string.node);
  if (run.size == 1 && run.unit(0) < single_character_strings.size()) {
    return Ref<Node>::share(&single_character_strings[run.unit(0)].node);
  }
  Sequential* copy = Sequential::make({run.size, coder, run.pairs});
  units::copy(run, coder, copy->bytes());
  return Ref<Node>::adopt(copy);
}

// Writes all the units of any node, in its own coder or a wider one.
void write_units(const Node& root, Coder coder, char* out);
inline void write_units(const Node& root, char* out) { write_units(root, root.coder, out); }
// Flattens the cons if it is not flat yet, and returns the sequential string that holds its units.
Node* flatten(Cons& cons);
// The first unit of a node that is not empty, found without flattening it.
char16_t first_unit(const Node& root);
// Never kNoHash. It does not flatten.
std::uint32_t compute_hash(const Node& node);

void describe(const Node& root, Outline& outline);
void check_invariants(const Node& root);

}  // namespace strbench::v8
