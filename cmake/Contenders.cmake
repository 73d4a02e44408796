# Every contender. Tests, runs, plots and colours follow from this list, in this order.

# Ruby's strings
strbench_add_contender(flat impls/strings/flat/flat.h strbench::Flat CONTROL
  ABOUT "MRI 3.1's RString, unshared: mutable bytes with a cached code range, but no cached length.")
strbench_add_contender(cow impls/strings/flat/flat.h strbench::Cow
  ABOUT "MRI 3.1's RString, whose copies and tail substrings share its buffer until a write.")
strbench_add_contender(rope impls/strings/rope/rope.h strbench::Rope CONTROL
  ABOUT "JRuby+Truffle's rope: immutable leaf, concat, substring and repeat nodes that know their lengths.")
strbench_add_contender(cow-atomic impls/strings/flat/flat.h strbench::AtomicCow ON_REQUEST
  ABOUT "cow with atomic reference counts and caches, so that threads can share a string.")
strbench_add_contender(rope-atomic impls/strings/rope/rope.h strbench::AtomicRope ON_REQUEST
  ABOUT "rope with atomic reference counts and caches, so that threads can share a string.")
strbench_add_contender(rope-merge impls/strings/rope/rope.h strbench::MergingRope ON_REQUEST
  ABOUT "rope that merges a small append into the leaf before it, up to 64 bytes.")

# Strings of one- and two-byte units
string(CONCAT counts_code_points "must count code points here, where the original counts UTF-16 "
  "units. On emoji that is work which the runtime never does.")
strbench_add_contender(compact impls/strings/compact/compact.h strbench::CompactString
  ABOUT "JDK 25's String: Latin-1 wherever the text allows and otherwise UTF-16, by a coder field."
  CAVEAT "${counts_code_points}")
strbench_add_contender(utf16 impls/strings/compact/compact.h strbench::Utf16String CONTROL
  ABOUT "JDK 25's String under -XX:-CompactStrings: the same code as compact, always two bytes a unit."
  CAVEAT "${counts_code_points}")
strbench_add_contender(clr impls/strings/clr/clr.h strbench::ClrString ON_REQUEST
  ABOUT ".NET's String: UTF-16 inline in one block, with no cached hash and a chunked builder."
  CAVEAT "${counts_code_points}")
strbench_add_contender(clr-compact impls/strings/clr/clr.h strbench::ClrCompactString ON_REQUEST
  ABOUT ".NET's String with the flag that Matt Warren proposes, for one-byte Latin-1 text."
  CAVEAT "${counts_code_points}")
strbench_add_contender(cons impls/strings/cons/cons.h strbench::ConsString HEAVY
  ABOUT "V8 11.3's strings: one- or two-byte, with lazy concats and slices from 13 units."
  CAVEAT "${counts_code_points}")

# This project's own string
strbench_add_contender(hybrid impls/strings/hybrid/hybrid.h strbench::Hybrid HEAVY
  ABOUT "Our own design: inline, flat, a window, a repeat or a tree, by how the string is used."
  CAVEAT "is this project's own design, and was tuned on the suite's micro-workloads and on hunts. It has cliffs where two uses conflict, and threads cannot share one.")

# Other people's strings
strbench_add_contender(std impls/peers/std_string.h strbench::StdString PEER HEAVY CONTROL
  ABOUT "std::string holding UTF-8, behind an adapter that caches only an all-ASCII bit.")
strbench_add_contender(boost impls/peers/boost_string.h strbench::BoostString PEER
  ABOUT "boost::container::string holding UTF-8, behind an adapter that caches only an all-ASCII bit.")
strbench_add_contender(cord impls/peers/cord.h strbench::Cord PEER
  ABOUT "absl::Cord, a B-tree of UTF-8 chunks, behind an adapter that caches only an all-ASCII bit.")
include(CheckIncludeFileCXX)
check_include_file_cxx(ext/rope STRBENCH_HAS_EXT_ROPE)
if(STRBENCH_HAS_EXT_ROPE)
  strbench_add_contender(crope impls/peers/crope.h strbench::Crope PEER
    ABOUT "libstdc++'s rope holding UTF-8, behind an adapter that caches only an all-ASCII bit.")
endif()

# The nearest rivals of hybrid, from other runtimes. The default run has time for only one, and
# takes the one whose runtime most of the replayed programs come from.
strbench_add_contender(pep393 impls/strings/pep393/pep393.h strbench::Pep393String
  ABOUT "CPython 3.11's str: one, two or four bytes a character, appended to in place by a sole owner."
  CAVEAT "keeps up to a quarter spare in a long string that it appends to, where CPython calls realloc.")
strbench_add_contender(spidermonkey impls/strings/spidermonkey/spidermonkey.h strbench::SpiderMonkeyString ON_REQUEST
  ABOUT "Firefox's strings: inline up to 24 bytes, and ropes that flatten into a buffer which later appends reuse."
  CAVEAT "${counts_code_points} It also hashes a key at every look-up, where a Map in Firefox interns the key and can reuse its hash.")
strbench_add_contender(truffle impls/strings/truffle/truffle.h strbench::TruffleString ON_REQUEST
  ABOUT "TruffleRuby's TruffleString: UTF-8 that knows its length, with lazy concats from 40 bytes that any read flattens.")
strbench_add_contender(swift impls/strings/swift/swift.h strbench::SwiftString ON_REQUEST
  ABOUT "Swift 5's String: UTF-8, with 15 bytes inline, copy-on-write storage and breadcrumbs for positions."
  CAVEAT "compares and hashes bytes. Swift honours canonical equivalence, which costs more on any text but ASCII.")
strbench_add_contender(umbra impls/strings/umbra/umbra.h strbench::UmbraString ON_REQUEST
  ABOUT "Umbra's and DuckDB's string: immutable UTF-8, with 12 bytes inline or a 4-byte prefix beside a pointer."
  CAVEAT "counts references and frees each string singly. In a database a column owns the bytes, and frees them together.")

# Object models
strbench_add_contender(table impls/objects/table.h strbench::objects::TableModel
  FAMILY objects
  ABOUT "MRI 1.8: a chained hash table in each object, and no inline cache.")
strbench_add_contender(yarv impls/objects/yarv.h strbench::objects::YarvModel
  FAMILY objects
  ABOUT "MRI 1.9 to 3.1: an index table in each class, a cache of one class at each site, and three embedded slots.")
strbench_add_contender(jruby impls/objects/jruby.h strbench::objects::JrubyModel
  FAMILY objects
  ABOUT "JRuby 9: a class check, a bounds check and an array, whose writes are made safe by a stamp and a full fence.")
strbench_add_contender(shape impls/objects/shape.h strbench::objects::ShapeModel
  FAMILY objects CONTROL
  ABOUT "Truffle's shapes: one shape check and then a fixed slot, with no protection for racing writes.")
strbench_add_contender(shape-locked impls/objects/shape.h strbench::objects::LockedShapeModel
  FAMILY objects
  ABOUT "Truffle's shapes, with the object's lock held for every write.")
strbench_add_contender(shape-shared impls/objects/shape.h strbench::objects::SharedShapeModel
  FAMILY objects
  ABOUT "Truffle's shapes, where only objects that other threads can reach are locked, and a write barrier shares values deeply.")
strbench_add_contender(struct impls/peers/plain_struct.h strbench::objects::StructModel
  FAMILY objects PEER LIMIT
  ABOUT "A plain field at a fixed offset: the limit for any object model.")
strbench_add_contender(absl-map impls/peers/absl_map.h strbench::objects::AbslMapModel
  FAMILY objects PEER
  ABOUT "An absl::flat_hash_map from names to values in each object.")
strbench_add_contender(boost-map impls/peers/boost_map.h strbench::objects::BoostMapModel
  FAMILY objects PEER
  ABOUT "A boost::container::flat_map, a sorted array of names and values, in each object.")

# Ways to choose a coder
strbench_add_contender(coder-field impls/coders/field.h strbench::coders::FieldText
  FAMILY coders CONTROL
  ABOUT "JDK 9's choice: a byte beside the data, tested where it is used.")
strbench_add_contender(coder-virtual impls/coders/virtual.h strbench::coders::VirtualText
  FAMILY coders
  ABOUT "A coder object whose virtual methods are never inlined.")
strbench_add_contender(coder-variant impls/coders/variant.h strbench::coders::VariantText
  FAMILY coders
  ABOUT "A std::variant of a Latin-1 and a UTF-16 view, chosen from by std::visit.")

# Kernels
include(${CMAKE_CURRENT_LIST_DIR}/Kernels.cmake)
