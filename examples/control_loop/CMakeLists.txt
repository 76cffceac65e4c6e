cmake_minimum_required(VERSION 3.21)
project(control C)

set(OPTIMIZE -O2 CACHE STRING "The optimisation level")
set(UNROLL 32 CACHE STRING "How far the inner loops are unrolled")
set(ITCM_LD ${CMAKE_SOURCE_DIR}/itcm/itcm.ld CACHE FILEPATH "The list of sections that run from ITCM")
cmake_path(GET ITCM_LD PARENT_PATH ITCM_FOLDER)

add_executable(control src/startup.c src/board.c src/main.c src/filters.c src/spectrum.c src/observer.c src/tables.c)
target_compile_definitions(control PRIVATE UNROLL=${UNROLL})
target_compile_options(control PRIVATE ${OPTIMIZE} -std=c11 -Wall -Wextra -Werror -ffunction-sections -fdata-sections)
target_link_options(control PRIVATE
    -nostartfiles --specs=nano.specs -Wl,--gc-sections -L${ITCM_FOLDER} -T${CMAKE_SOURCE_DIR}/link.ld)
set_target_properties(control PROPERTIES SUFFIX .elf LINK_DEPENDS "${ITCM_LD};${CMAKE_SOURCE_DIR}/link.ld")
