network:
  focus: [own, acting, targeted]
  pointed_only: [runs, courses]
