# sengoku_sources(TARGET PATTERN...): adds the files that match, as the variable `added` then lists them.
#
# With SENGOKU_UNITY, each pattern's files are compiled as one, so that the headers they share are read once. A name
# that is private to a file must therefore differ from those of its neighbours.
function(sengoku_sources target)
  set(added)
  foreach(pattern IN LISTS ARGN)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    if(SENGOKU_UNITY)
      # A flattened function would take in all that it can reach of its neighbours, which takes minutes.
      foreach(file IN LISTS files)
        file(STRINGS ${file} flattens REGEX "gnu::flatten")
        if(flattens)
          list(REMOVE_ITEM files ${file})
          list(APPEND added ${file})
        endif()
      endforeach()
      list(GET files 0 first)
      cmake_path(GET first PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      # clang's analyzer looks into included sources only from a file that is named like this.
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-${folder}.cpp)
      list(TRANSFORM files REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n")
      list(JOIN files "" text)
      file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
      set(files ${unit})
    endif()
    list(APPEND added ${files})
  endforeach()
  target_sources(${target} PRIVATE ${added})
  set(added ${added} PARENT_SCOPE)
endfunction()

# sengoku_cold_sources(TARGET PATTERN...): the same, for code that takes long to optimise and little of a run.
function(sengoku_cold_sources target)
  sengoku_sources(${target} ${ARGN})
  set_source_files_properties(${added} PROPERTIES COMPILE_OPTIONS "${SENGOKU_COLD_FLAGS}")
endfunction()

# sengoku_hot_sources(TARGET PATTERN...): the same, for the loops over frames, samples and bytes.
function(sengoku_hot_sources target)
  sengoku_sources(${target} ${ARGN})
  set_source_files_properties(${added} PROPERTIES COMPILE_OPTIONS $<$<AND:${gnu_flags},$<CONFIG:Release>>:-O3>)
endfunction()
