# Defines cmocka::cmocka: the system's library or, for another platform, one built from its source.

set(TREFOIL_CMOCKA_SOURCE "" CACHE PATH "cmocka's source, to use in place of the system's library")

if(TREFOIL_CMOCKA_SOURCE)
    add_library(cmocka STATIC ${TREFOIL_CMOCKA_SOURCE}/src/cmocka.c)
    target_include_directories(cmocka SYSTEM PUBLIC ${TREFOIL_CMOCKA_SOURCE}/include)
    target_compile_definitions(cmocka PRIVATE HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H)
    # Without this its header defines uintptr_t again, as another type.
    target_compile_definitions(cmocka PUBLIC _UINTPTR_T_DEFINED)
    add_library(cmocka::cmocka ALIAS cmocka)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
    add_library(cmocka::cmocka ALIAS PkgConfig::cmocka)
endif()
