// boost::container::string: as std::string, but in three words, of which 22 bytes hold text inline.
//
// It wins where strings are a little too long for libstdc++'s inline buffer. It loses a test of
// the inline flag on every access.
#pragma once

// Debian 12's Boost does not know that libc++ has dropped std::unary_function.
#include <boost/config.hpp>
#ifndef BOOST_NO_CXX98_FUNCTION_BASE
#define BOOST_NO_CXX98_FUNCTION_BASE
#endif

// A move swaps whole handles, with the bytes that an empty string has never set; and GCC loses
// track of the inline flag, so it sees long text being written inline.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <boost/container/string.hpp>
#pragma GCC diagnostic pop
#include <boost/container_hash/hash.hpp>

#include "impls/peers/contiguous_library.h"
#include "impls/peers/peer_text.h"

namespace strbench {

using BoostString =
    PeerText<ContiguousLibrary<boost::container::string, boost::hash<boost::container::string>>>;

static_assert(sizeof(BoostString) == 4 * sizeof(void*));

}  // namespace strbench
