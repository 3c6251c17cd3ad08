# How the host compiler builds the workbook's own code.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Nothing here is a C++ module, and scanning for them would preprocess every file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The linker does not escape spaces in the dependencies that it lists. In such a path, every build
# would link again, under the feet of programs that are using the libraries.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

add_compile_options(-Wall -Wextra)
if(WORKBOOK_WERROR)
  add_compile_options(-Werror)
endif()

if(WORKBOOK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined
                      -fno-omit-frame-pointer -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
