# cmake -DFILES=LIST -DOUTPUT=HEADER -P CodeDigest.cmake defines CODE_DIGEST, a hash of the files' content.
set(digests "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE "${OUTPUT}" "#define CODE_DIGEST \"${digest}\"\n")
